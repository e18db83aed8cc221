import { UserError } from "../../../shared/errors.ts";
import { textOf } from "../../../shared/values.ts";
import { compileTexts, isTemplated } from "../check-value.ts";
import { brief, compared, quote, type RuleMaker } from "../rule.ts";
import { isSameNumber, lastNumber, type WrittenNumber } from "../text/numbers.ts";

function expectedNumber(text: string): WrittenNumber {
  const number = lastNumber(text);
  if (number) return number;
  throw new UserError(
    `There is no number in ${quote(text)} to compare with. Write it in digits, or use equals.`,
  );
}

export const number: RuleMaker<"number"> = (value, { check, scope, inverted }) => {
  const texts = compileTexts(value, scope);
  const tolerance = check.tolerance ? lastNumber(String(check.tolerance)) : undefined;
  if (!isTemplated(String(value))) scope.attempt(() => texts({}).map(expectedNumber));

  return ({ output, variables }) => {
    const accepted = texts(variables).map(expectedNumber);
    if (accepted.length === 0) return undefined;
    const found = lastNumber(textOf(output));
    const holds =
      found !== undefined && accepted.some((expected) => isSameNumber(found, expected, tolerance));
    const shown = accepted.map(({ text }) => brief(text) + (tolerance ? ` ± ${tolerance.text}` : ""));
    return compared(holds, found ? brief(found.text) : "no number", shown, inverted);
  };
};
