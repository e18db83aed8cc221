/** A number as it was written, and its exact value. */
export interface WrittenNumber {
  text: string;
  numerator: bigint;
  denominator: bigint;
}

/** A comma, LaTeX's `{,}`, or a thin or unbreakable space. */
const SEPARATOR = String.raw`(?:,|\{,\}|[\u00a0\u2009\u202f])`;
const GROUPED = String.raw`\d{1,3}(?:,\d{2}){0,4}(?:${SEPARATOR}\d{3}){1,30}(?!\d)`;
const FRACTION = String.raw`(?<![\d/])(?<over>\d{1,15})/(?<under>[1-9]\d{0,14})(?![.,/]?\d)`;
const LATEX_FRACTION = String.raw`\\[dt]?frac\{(?<top>-?\d{1,15})\}\{(?<bottom>[1-9]\d{0,14})\}`;
const DECIMAL = String.raw`(?<whole>${GROUPED}|\d+|(?<![\w.])(?=\.\d))(?:\.(?<decimals>\d+))?`;
const NUMBER = new RegExp(
  String.raw`${FRACTION}|${LATEX_FRACTION}|${DECIMAL}(?:[eE](?<exponent>[+-]?\d{1,3})(?!\w))?`,
  "g",
);

const MINUS = "[-−–‒﹣－]";
const SIGN_FORMS = [
  // Directly after a number, a word or a bracket it is an operator, a range or a hyphen: 49-97, COVID-19.
  String.raw`(?<![\p{Script=Latin}\d)\]%])${MINUS}`,
  // Set apart, it is an operator or a bullet, unless a value must follow.
  String.raw`(?:^(?=−)|= ?|\b(?:is|equals) )(?:${MINUS}|minus) `,
  String.raw`\bnegative `,
];
const SIGN = new RegExp(String.raw`(?:${SIGN_FORMS.join("|")})(?:\\?\p{Sc} ?)?$`, "iu");
const SIGN_REACH = 24;

/** The last number in a text, with its sign. */
export function lastNumber(text: string): WrittenNumber | undefined {
  let last: RegExpExecArray | undefined;
  for (const match of text.matchAll(NUMBER)) last = match;
  if (!last?.groups) return undefined;

  const { top, bottom, over = top, under = bottom, whole = "", decimals = "", exponent = "0" } = last.groups;
  const isNegative = SIGN.test(text.slice(Math.max(0, last.index - SIGN_REACH), last.index));
  const digits = BigInt(over ?? whole.replace(/\D/g, "") + decimals) * (isNegative ? -1n : 1n);
  const power = BigInt(Number(exponent) - decimals.length);
  return {
    text: `${isNegative ? "-" : ""}${last[0]}`,
    numerator: power > 0n ? digits * 10n ** power : digits,
    denominator: under ? BigInt(under) : 10n ** (power < 0n ? -power : 0n),
  };
}

/** Whether two numbers are equal, or at most `tolerance` apart. No digit is lost to floating point. */
export function isSameNumber(a: WrittenNumber, b: WrittenNumber, tolerance?: WrittenNumber): boolean {
  const gap = a.numerator * b.denominator - b.numerator * a.denominator;
  if (!tolerance) return gap === 0n;
  return (
    (gap < 0n ? -gap : gap) * tolerance.denominator <= tolerance.numerator * a.denominator * b.denominator
  );
}
