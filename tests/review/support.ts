import { SUITE, suiteWorkspace } from "../support/suites.ts";

export const P = "/api/projects/default";

/** Sums from `0 + 1` on, with what the app said to each, by case id. */
export function sums(said) {
  const cases = Object.entries(said).map(([id, text], n) => ({
    id,
    input: `${n} + 1`,
    expected: `${n + 1}`,
    said: text,
  }));
  return { cases, apps: [{ recorded: "said" }], checks: [{ number: "{{ expected }}" }] };
}

export async function queueWorkspace(database, env) {
  const workspace = await suiteWorkspace({}, { database, env });
  const { api } = await workspace.serve();
  return {
    api,
    workspace,
    async run(suite, ...flags) {
      workspace.write(SUITE, suite);
      const { json, stderr } = await workspace.runSuite(...flags);
      if (!json?.runs) throw new Error(stderr);
      return json.runs;
    },
    queue: (query = "") => api.get(`${P}/queue?${query}`),
    counts: (query = "") => api.get(`${P}/queue/counts?${query}`),
    /** Gives the review's id. */
    review: async ({ reviewLogId: logId }, verdict, rest) =>
      (await api.post(`${P}/reviews`, { reviews: [{ logId, verdict, ...rest }] })).ids[0],
  };
}
