const DAY_MS = 86_400_000;
const DAYS = 90;
export const LAST_DAY = "2026-05-31";
export const END = Date.parse(LAST_DAY) + DAY_MS;

/** Numbers from 0 to 1, the same on every machine. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const COMMON =
  `the to you your and is a of for I my it order in we can please with that have on not will be this account
  help refund delivery parcel payment days email address card return item shipping received invoice password`.split(
    /\s+/,
  );
const SYLLABLES = "ba ce di fo gu ha ke li mo nu pa re si to vu wa yo zen tor mil ran sto ple dri".split(" ");
const madeUp = (number) => SYLLABLES[number % 24] + (number >= 24 ? madeUp(Math.floor(number / 24)) : "");
const WORDS = [...COMMON, ...Array.from({ length: 30_000 }, (_, index) => madeUp(index + 24))];

/** Words are as unevenly used as in a real language: the nth is 1/n as likely as the first. */
function prose(random, words) {
  return Array.from({ length: words }, () => WORDS[Math.floor(WORDS.length ** random()) - 1]).join(" ");
}

function oneOf(random, shares) {
  let left = random();
  for (const [value, share] of Object.entries(shares)) {
    left -= share;
    if (left < 0) return value;
  }
  return Object.keys(shares)[0];
}

/** A log of about 1 KB. Each app has had a new version every 15 days. */
export function logAt(random, time, { index, users }) {
  const rare = random() < 0.0002 ? " chargeback" : random() < 0.01 ? " warranty" : "";
  const answer = random() < 0.005 ? { error: "The model timed out." } : { output: `${prose(random, 100)}.` };
  return {
    id: `${Math.floor(time).toString(16)}-${index.toString(16)}-${Math.floor(random() * 2 ** 32).toString(16)}`,
    // Logs do not arrive quite in the order of their times.
    createdAt: new Date(time - random() * 20_000).toISOString(),
    app: oneOf(random, { support: 0.6, search: 0.3, triage: 0.1 }),
    version: String(Math.min(6, 1 + Math.floor((time - END) / DAY_MS / 15 + DAYS / 15))),
    userId: `user-${Math.floor(users * random() ** 2)}`,
    conversationId: `talk-${Math.floor(index / 3)}`,
    input: `${prose(random, 24)}${rare} A${Math.floor(random() * 1e7)}?`,
    ...answer,
    metadata: {
      plan: oneOf(random, { free: 0.7, pro: 0.29, enterprise: 0.01 }),
      region: oneOf(random, { eu: 0.4, us: 0.5, apac: 0.1 }),
      tenant: `shop-${Math.floor(random() * 2000)}`,
    },
    scores: [{ name: "helpful", value: Math.round(100 * Math.sqrt(random())) / 100 }],
    usage: { inputTokens: 200 + Math.floor(random() * 800), outputTokens: 50 + Math.floor(random() * 200) },
    cost: random() / 500,
    latencyMs: Math.round(400 / (1 - random()) ** 0.5),
  };
}

/** The log at this place among `total`, which are spread evenly over 90 days. */
export function pastLog(random, index, total) {
  return logAt(random, END - DAYS * DAY_MS * (1 - index / total), { index, users: total / 20 });
}
