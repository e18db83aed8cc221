import { createWorkspace, parseLines } from "./workspace.ts";

export const SUITE = "suite.eval.yaml";

/** A workspace with one suite, and short ways to run it and to read what it stored. */
export async function suiteWorkspace(suite, { files, ...options } = {}) {
  const workspace = await createWorkspace({ ...options, files: { [SUITE]: suite, ...files } });
  const runSuite = (...flags) => workspace.run(["run", SUITE, "--json", ...flags]);
  const resultsOf = async (run) => parseLines((await workspace.run(["export", "run", run.id])).stdout);
  return {
    ...workspace,
    runSuite,
    resultsOf,
    /** Runs the suite, and gives the results of its first app. */
    async results(...flags) {
      const { json, stderr } = await runSuite(...flags);
      if (!json.runs) throw new Error(stderr);
      return resultsOf(json.runs[0]);
    },
  };
}

/** Cases "1", "2", …, each of which expects its own input. */
export function numberedCases(count) {
  return Array.from({ length: count }, (_, index) => ({ input: `${index + 1}`, expected: `${index + 1}` }));
}
