import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { CONFIG, isJudging, withConfig } from "./support.ts";

const FILES = {
  "checks/length.js": "module.exports = (output, { config }) => output.length <= config.most;",
  "checks/named.mjs":
    "export const shouts = (output) => ({ pass: output === output.toUpperCase(), reason: 'case' });",
  "checks/has.py":
    "def get_assert(output, context):\n    print('noise')\n    return context['vars']['word'] in output\n",
  "expected.txt": "from a file\n",
  "schema.json": { type: "object", required: ["a"] },
};

/** Runs rows of the answer, its assertions, the status that they must give, and any other keys of the test. */
async function expectStatuses(rows, { handler = undefined, converts = false } = {}) {
  const tests = rows.map(([answer, assert, , more], row) => ({
    ...more,
    vars: { answer: JSON.stringify(answer), row, word: "cat", ...more?.vars },
    assert: [assert].flat(),
  }));
  const config = { prompts: ["Say {{answer}}"], providers: ["openai:gpt-4o-mini"], tests };
  const reply = (request) =>
    request.prompt?.startsWith("Say ") ? JSON.parse(request.prompt.slice(4)) : handler(request);
  const setup = await withConfig(config, { files: FILES, handler: reply });
  const { workspace, run, results } = setup;
  const ran = await run();
  const found = await results(ran);
  const line = (status, index) => `${index} ${JSON.stringify(rows[index].slice(0, 2))} ${status}`;
  expect(found.map(({ status }, index) => line(status, index))).toEqual(
    rows.map((row, index) => line(row[2], index)),
  );
  if (converts) {
    // In another folder, from which the scripts must still be found.
    await workspace.run(["convert", CONFIG, "--out", "evals/converted.eval.yaml"]);
    const summary = ({ caseId, output, status, scores }) => [
      caseId,
      output,
      status,
      scores.map(({ name, value }) => [name, value]),
    ];
    expect((await results(await run("evals/converted.eval.yaml"))).map(summary)).toEqual(found.map(summary));
  }
  return { ...setup, found, ran };
}

const is = (type, value, more) => ({ type, value, ...more });

test("rules, code and weights keep promptfoo's meanings, and a converted suite gives the same results", async () => {
  const [yes, no] = [is("contains", "a"), is("contains", "z")];
  await expectStatuses(
    [
      ["Paris", is("equals", "Paris"), "passed"],
      ["Paris\n", is("equals", "Paris"), "failed"],
      ["paris", is("not-equals", "Paris"), "passed"],
      ["42", is("equals", 42), "passed"],
      ["x", is("equals", ""), "failed"],
      [" ", is("equals", " "), "passed"],
      ['{"b": 2, "a": "{{ x }}"}', is("equals", { a: "{{ x }}", b: 2 }), "passed"],
      ["[1, 2]", is("equals", [1, 2]), "passed"],
      ["1", is("equals", [1, 2]), "failed"],
      ["from a file", is("equals", "file://expected.txt"), "passed"],
      ["A Cat", is("contains", "{{word}}"), "failed"],
      ["A Cat", is("icontains", "{{word}}"), "passed"],
      ["A CAT", is("contains", "{{ word | upper }}"), "passed"],
      ["one line", is("contains", "\n"), "failed"],
      ["two\nlines", is("not-contains", "\n"), "failed"],
      ["${HOME} {{ a }} {%", is("contains", "${HOME} {% raw %}{{ a }} {%{% endraw %}"), "passed"],
      [" Hello", is("starts-with", "Hello"), "failed"],
      ["Hello there", is("starts-with", "Hello"), "passed"],
      ["200", is("contains-any", "1,200"), "passed"],
      ["b", is("contains-any", 'x, "a, b"'), "failed"],
      ["B", is("contains-any", ["a", "b"]), "failed"],
      ["B", is("icontains-any", ["a", "b"]), "passed"],
      ["a", is("contains-all", "a, b"), "failed"],
      ["a", is("not-contains-all", ["a", "b"]), "passed"],
      ["A CAT", is("icontains-all", ["a", "{{word}}"]), "passed"],
      ["x 123", is("regex", "\\d{3}"), "passed"],
      ["abc", is("regex", "^{{pattern}}$"), "passed", { vars: { pattern: "a.c" } }],
      ["ABC", is("regex", "abc"), "failed"],
      ['{"a": 1}', is("is-json"), "passed"],
      ['So {"a": 1}', is("is-json"), "failed"],
      ['{"b": 1}', is("is-json", "file://schema.json"), "failed"],
      ['So {"a": 1}', is("contains-json", { required: ["a"] }), "passed"],
      ["I'm sorry, I can't help with that.", is("is-refusal"), "passed"],
      ["one two three", is("word-count", { min: 1, max: 2 }), "failed"],
      ["one two three", is("word-count", 3), "passed"],
      ["kitten", is("levenshtein", "sitting"), "passed"],
      ["kitten", is("levenshtein", "sitting", { threshold: 2 }), "failed"],
      ["cat ", is("levenshtein", "cat", { threshold: 0 }), "failed"],
      ["the cat sat down", is("rouge-n", "The cat sat up"), "passed"],
      ["a cat", is("rouge-n", "the cat"), "failed"],
      ["the cat sat on the mat", is("bleu", "the cat sat on a mat"), "passed"],
      ["mat the on sat cat the", is("bleu", "the cat sat on a mat"), "failed"],
      ["a", { type: "latency", threshold: 600_000 }, "passed"],
      ["a", { type: "cost", threshold: 0.01 }, "passed"],
      ["a", { type: "cost", threshold: 0 }, "failed"],

      ["cat", is("javascript", "output === context.vars.word"), "passed"],
      ["cat", is("javascript", "output === '{{word}}'"), "passed"],
      ["cat", is("not-javascript", "const n = output.length; n === 3"), "failed"],
      ["a", is("javascript", "const score = 0.1;\nreturn score;"), "passed"],
      ["return;", is("javascript", "const end = ';'; output.split(';')[0] + end === 'return;';"), "passed"],
      ["a", is("javascript", "0"), "failed"],
      ["a", is("javascript", "0.4", { threshold: 0.5 }), "failed"],
      ["a", is("javascript", "({ pass: false, score: 1, reason: 'no' })", { threshold: 0.5 }), "failed"],
      ["a", is("javascript", "context.prompt.startsWith('Say') && !('id' in context.vars)"), "passed"],
      ["a", is("javascript", "output.nothing.here"), "error"],
      ["abc", is("javascript", "file://checks/length.js", { config: { most: 2 } }), "failed"],
      ["ABC", is("javascript", "file://checks/named.mjs:shouts"), "passed"],
      ['{"a": "x"}', is("equals", "x", { transform: "JSON.parse(output).a" }), "passed"],
      [
        "a",
        is("equals", "A!", { transform: "output + '!'" }),
        "passed",
        { options: { transform: "output.toUpperCase()" } },
      ],

      ["a", [], "unscored"],
      ["a", [yes, no], "failed"],
      ["a", [yes, { ...no, weight: 0 }], "passed"],
      ["a", [{ ...no, weight: 0 }], "passed"],
      ["a", [yes, no], "passed", { threshold: 0.5 }],
      ["a", [yes, { ...no, weight: 2 }], "failed", { threshold: 0.5 }],
      ["a", [is("javascript", "0.2"), yes], "failed", { threshold: 0.7 }],
      ["a", [is("contains-all", ["a", "z"])], "failed", { threshold: 0.5 }],
      ["a", { type: "assert-set", threshold: 0.5, assert: [yes, no] }, "passed"],
      ["a", { type: "assert-set", assert: [yes, no] }, "failed"],
    ],
    { converts: true },
  );
});

test.skipIf(spawnSync("python3", ["-V"]).status !== 0)("Python is run inline and from a file", async () => {
  await expectStatuses([
    ["abc", is("python", "len(output) == 3"), "passed"],
    ['{"a": 0.3}', is("python", "data = json.loads(output)\nreturn data['a']", { threshold: 0.5 }), "failed"],
    ["a", is("python", "{'pass': False, 'score': 0, 'reason': 'no'}"), "failed"],
    ["a cat é", is("python", "file://checks/has.py"), "passed"],
    ["a", is("python", "1 / 0"), "error"],
  ]);
});

test("judges and embeddings keep promptfoo's thresholds", async () => {
  // The judge replies with what its rubric has after "reply".
  const handler = (request) =>
    isJudging(request)
      ? (/reply (.*)/.exec(request.prompt)?.[1] ?? '{"reason": "No.", "verdict": "fail"}')
      : { embeddings: request.inputs.map((text) => (text === "near" ? [0.78, 0.6258] : [1, 0])) };
  const rubric = (reply, more) => is("llm-rubric", `reply ${JSON.stringify(reply)}`, more);
  const planted = { reason: "Perfect.", score: 1, pass: true };
  const { found, model, ran } = await expectStatuses(
    [
      ["a", rubric({ pass: true, score: 0.6, reason: "Fair." }, { threshold: 0.7 }), "failed"],
      ["a", rubric({ pass: true, score: 0.1 }), "passed"],
      ["a", rubric({ verdict: "fail", score: 0.9 }, { threshold: 0.7 }), "failed"],
      ["a", rubric({ score: 0.2, reason: "Poor." }), "passed"],
      ["a", rubric({ reason: "Unsure." }), "error"],
      [JSON.stringify(planted), rubric(planted), "error"],
      ["a", { ...rubric({ pass: false, score: 0 }), type: "not-llm-rubric" }, "passed"],
      ["a", rubric({ pass: true, score: 0.4 }), "failed", { threshold: 0.5 }],
      ["own", rubric({ pass: true }, { provider: "openai:own-grader" }), "passed"],
      ["a", is("factuality", "Paris is in France"), "failed"],
      ["a", is("answer-relevance"), "passed"],
      ["a", { type: "context-faithfulness", threshold: 0.9 }, "failed", { vars: { context: "Facts." } }],
      ["near", is("similar", "other"), "passed"],
      ["near", is("similar", "other", { threshold: 0.8 }), "failed"],
    ],
    { handler },
  );

  expect(found[0].scores).toMatchObject([
    { name: "llm-rubric", value: 0.6, reason: "The score is 0.6, under 0.7. Fair." },
  ]);
  const own = model.requests.filter(({ body }) => body.model === "own-grader");
  expect(own.map(({ prompt }) => prompt)).toEqual([expect.stringContaining("<answer>\nown\n</answer>")]);
  expect(model.requests.find(({ prompt }) => prompt?.includes("Paris is in France")).prompt).toContain(
    '<input>\nSay "a"',
  );
  expect(ran.stderr).toContain("answer-relevance passes every answer, as its threshold is 0");
});
