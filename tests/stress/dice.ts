import { seededRandom } from "../support/random.ts";

const nested = (depth) => JSON.parse(`${'{"a":['.repeat(depth / 2)}${"]}".repeat(depth / 2)}`);

// None names a host or a path outside the working folder, so that nothing is sent or read elsewhere.
const TEXTS = [
  ...["", " ", "\0", "a\0b", "\ud83d", "😀", "東京", "İß", "\n", "a\r\nb", "\u2028", "\ufeff"],
  ...["__proto__", "constructor", "toString", "length", "null", "NaN", "true"],
  ...["0", "-1", "1.5", "1e999", "2147483648", "9007199254740993", "9".repeat(30), "1_1", "1,1", "-1_-1"],
  ...["'", '"', "\\", "%", "%E0", "_", "*", "(", "[", "{", ".", "$&", "@", "a@", "a@99999999999", ",", "="],
  ...["{{", "{{ a.b }}", "{{ input | nope }}", "{% if %}", "{% for a in b %}", `\${NOPE}`, "#/", "#/paths"],
  ...["0000-01-01", "9999-12-31", "2026-02-30", "0000-01-01T00:00:00Z", "9999-12-31T23:59:59-23:59"],
  ...[
    "x".repeat(129),
    Array.from({ length: 1500 }, (_, at) => String.fromCodePoint(0x4e00 + at * 7)).join(""),
  ],
];
const NUMBERS = [
  0,
  -1,
  1,
  0.5,
  2 ** 31,
  -(2 ** 31) - 1,
  2 ** 53 - 1,
  -(2 ** 53) + 1,
  1e21,
  1e308,
  -1e308,
  5e-324,
];
const SHAPES = [null, true, false, [], {}, [null], [[]], [{}], { toString: 1 }, nested(96), nested(120)];
const MARKS = [
  ..."\"'`,;:\t\n\r\\{}[]()<>&*#|-!?%@=. \0",
  "\r\n",
  "&a ",
  "*a",
  "<<: ",
  "---\n",
  "\\u",
  "1e999",
];

function placesIn(value, places = []) {
  if (typeof value !== "object" || value === null) return places;
  for (const key of Object.keys(value)) placesIn(value[key], places).push([value, key]);
  return places;
}

/** Seeded choices, and ways to spoil what is sound. */
export class Dice {
  constructor(seed) {
    this.random = seededRandom(seed);
  }

  below = (count) => Math.floor(this.random() * count);
  chance = (share) => this.random() < share;
  pick = (items) => items[this.below(items.length)];
  oddText = () => this.pick(TEXTS);
  oddNumber = () => this.pick(NUMBERS);
  oddValue = () => structuredClone(this.pick(this.pick([TEXTS, NUMBERS, SHAPES])));

  /** A copy of a JSON value with up to three of its parts replaced, removed, renamed or moved. */
  spoilValue(sound) {
    const root = JSON.parse(JSON.stringify([sound ?? null]));
    for (let left = this.pick([1, 1, 2, 3]); left > 0; left--) {
      const places = placesIn(root);
      const [parent, key] = this.pick(places);
      const [otherParent, otherKey] = this.pick(places);
      const put = (name, value) =>
        Object.defineProperty(parent, name, { value, enumerable: true, writable: true, configurable: true });
      const way = parent === root ? 0 : this.below(8);
      if (way < 3) put(key, this.oddValue());
      else if (way === 3) put(key, JSON.parse(JSON.stringify(otherParent[otherKey])));
      else if (way < 6 && typeof parent[key] === "string") put(key, this.spoilText(parent[key]));
      else if (Array.isArray(parent))
        parent.splice(Number(key), 1, ...(way === 6 ? [parent[key], parent[key]] : []));
      else {
        if (way === 6) put(this.oddText(), parent[key]);
        delete parent[key];
      }
    }
    return root[0];
  }

  /** With up to three stretches cut out, repeated or replaced. */
  spoilText(sound) {
    let text = sound;
    for (let left = 1 + this.below(3); left > 0; left--) {
      const start = this.below(text.length + 1);
      const end = this.chance(0.05) ? text.length : start + this.below(this.pick([1, 3, 20]));
      const put = this.pick([
        () => "",
        () => this.pick(MARKS),
        () => this.pick(MARKS),
        () => this.oddText(),
        () => text.slice(start, start + 1 + this.below(8)).repeat(this.pick([2, 2, 2, 150, 3000])),
      ]);
      text = text.slice(0, start) + put() + text.slice(end);
    }
    return text;
  }

  spoilBytes(sound) {
    const bytes = Buffer.from(sound);
    for (let left = 1 + this.below(3); left > 0; left--)
      bytes[this.below(bytes.length)] = this.pick([0, 0x7f, 0xff, this.below(256)]);
    return this.chance(0.1) ? bytes.subarray(0, this.below(bytes.length)) : bytes;
  }
}
