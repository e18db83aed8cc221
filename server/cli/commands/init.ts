import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Command } from "commander";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { say } from "../common/terminal.ts";

const SUITE = `# Run this with: thumbwheel run suite.eval.yaml
project: my-app
name: first-questions

# A CSV, TSV, xlsx, JSON, JSONL or YAML file, or a list written here.
cases: cases.csv

# Each app is one column in the dashboard. An edit to a prompt makes that app's next version.
apps:
  - name: assistant
    model: gpt-4o-mini # at OPENAI_BASE_URL with OPENAI_API_KEY; --model picks another
    system_prompt: Answer in one short sentence.
    prompt: "{{ question }}"

  # To test your own back end instead:
  # - name: backend
  #   http:
  #     url: http://localhost:3000/chat
  #     headers: { authorization: "Bearer \${CHAT_TOKEN}" } # read from the environment
  #     body: { message: "{{ input }}" }
  #     output: reply.text # where the answer is in the JSON reply
  #   sources: [src/prompts/**] # an edit to these files makes the next version

# Leave these out to judge by eye alone.
checks:
  - contains: "{{ expected }}"

# Without a gate, any failure makes the command fail.
# gate: { min_pass_rate: 0.9 }
`;

const CASES = `question,expected
What is the capital of France?,Paris
Which planet is closest to the Sun?,Mercury
Who wrote Romeo and Juliet?,Shakespeare
`;

async function init(folder: string): Promise<void> {
  const suite = join(folder, "suite.eval.yaml");
  const files = [
    [suite, SUITE],
    [join(folder, "cases.csv"), CASES],
  ] as const;
  const taken = files.find(([path]) => existsSync(path));
  if (taken) {
    throw new UserError(
      `${taken[0]} exists already, so nothing was written. Name another folder: thumbwheel init evals`,
    );
  }
  try {
    await mkdir(folder, { recursive: true });
    for (const [path, text] of files) await writeFile(path, text, { flag: "wx" });
  } catch (error) {
    throw new UserError(`Cannot write to ${folder}: ${messageOf(error)}.`);
  }
  say(`Wrote ${files.map(([path]) => path).join(" and ")}. Next:

  export OPENAI_API_KEY=…    # or OPENAI_BASE_URL=http://localhost:11434/v1 for a local server
  thumbwheel run ${suite}
  thumbwheel serve

Results are kept in .thumbwheel/, which git ignores.
To look around first, with no model: thumbwheel serve --example`);
}

export function initCommand(program: Command): void {
  program
    .command("init")
    .description("write a starter suite and its cases")
    .argument("[folder]", "where to write them", ".")
    .action(init);
}
