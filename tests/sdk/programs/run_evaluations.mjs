import OpenAI from "openai";
import { Thumbwheel } from "thumbwheel/sdk";

const thumbwheel = new Thumbwheel(process.argv[2]);
const openai = thumbwheel.wrap(new OpenAI());
const cases = [
  { question: "1 + 1", answer: "2" },
  { question: "5 - 8", answer: "-3" },
  { question: "crash", answer: "0" },
  { question: "huge", answer: "0" },
  { question: "no answer known" },
];

async function chat(content) {
  const reply = await openai.chat.completions.create({
    model: "gpt-4o-mini",
    messages: [{ role: "user", content }],
  });
  return reply.choices[0].message.content;
}

function careless({ question }) {
  if (question === "crash") throw new Error("no such sum");
  if (question === "huge") return "x".repeat(9 * 1024 * 1024);
  return thumbwheel.trace({ app: "tutor", question }, async () => (await chat(question)).replace("-", ""));
}

const careful = ({ input }) => chat(input);
const exact = ({ output, expected }) => (expected === null ? null : output === expected);

function summary(evaluation, minPassRate) {
  const { id, version, total, passed, failed, errors, unscored, passRate, url, results } = evaluation;
  let complaint = null;
  try {
    evaluation.assertPassed({ minPassRate });
  } catch (error) {
    complaint = error.message;
  }
  const statuses = results.map(({ status }) => status);
  return { id, version, total, passed, failed, errors, unscored, passRate, url, statuses, complaint };
}

const common = { dataset: "sums", app: "tutor", scorers: [exact] };
const scorers = {
  zero: () => 0,
  judged: async () => ({ score: 0.5, reason: await chat("judge this") }),
  broken: () => "yes",
};
console.log(
  JSON.stringify({
    first: summary(await thumbwheel.evaluate({ ...common, cases, task: careless })),
    second: summary(await thumbwheel.evaluate({ ...common, task: careful })),
    scored: summary(
      await thumbwheel.evaluate({ dataset: "one", cases: ["1 + 1"], task: careful, scorers, repeats: 2 }),
    ),
    unscored: summary(await thumbwheel.evaluate({ dataset: "one", task: careful }), 0),
    missing: await thumbwheel.evaluate({ dataset: "sum", task: careful }).catch(({ message }) => message),
    vast: await thumbwheel
      .evaluate({ dataset: "vast", cases: ["x".repeat(33 * 1024 * 1024)], task: careful })
      .catch(({ code }) => code),
  }),
);
