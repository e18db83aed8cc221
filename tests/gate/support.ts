import { suiteWorkspace } from "../support/suites.ts";

/** Says "yes", or what the case's entry in ANSWERS gives: one answer, or one for each call in turn. */
const APP = `
const answers = JSON.parse(process.env.ANSWERS ?? "{}");
const calls = {};
export default ({ id }) => {
  calls[id] = (calls[id] ?? -1) + 1;
  const script = [answers[id] ?? "yes"].flat();
  const answer = script[calls[id]] ?? script.at(-1);
  if (answer === "crash") throw new Error("The app crashed.");
  return answer;
};`;

/** Cases c0, c1, …, all of which expect "yes". */
export function yesCases(count, more = () => ({})) {
  return Array.from({ length: count }, (_, index) => ({
    id: `c${index}`,
    input: `Question ${index}`,
    expected: "yes",
    ...more(index),
  }));
}

/** The same answer for the cases from `first` up to, but without, `end`. */
export function saying(answer, first, end) {
  return Object.fromEntries(Array.from({ length: end - first }, (_, index) => [`c${first + index}`, answer]));
}

export function botSuite(suite) {
  const defaults = { cases: yesCases(20), checks: [{ equals: "{{ expected }}" }] };
  return { ...defaults, apps: [{ name: "bot", module: "./bot.mjs" }], ...suite };
}

export async function botWorkspace(suite, { files, ...options } = {}) {
  const workspace = await suiteWorkspace(botSuite(suite), {
    ...options,
    files: { "bot.mjs": APP, ...files },
  });
  const runWith = (answers, args, env) =>
    workspace.run(["run", ...args], { env: { ANSWERS: JSON.stringify(answers), ...env } });
  return {
    ...workspace,
    runWith,
    answering: (answers, ...flags) => runWith(answers, ["suite.eval.yaml", "--json", ...flags]),
  };
}

export function rulesOf(run) {
  return run.gate.broken.map(({ rule }) => rule);
}
