import { startModelServer } from "../support/model-server.ts";
import { SUITE, suiteWorkspace } from "../support/suites.ts";

export const P = "/api/projects/shop";
export const D = `${P}/datasets/help`;

export const isJudging = ({ messages }) => messages[0].content.startsWith("You grade");

const HELP_SUITE = {
  project: "shop",
  name: "help",
  cases: "cases.csv",
  apps: [{ name: "bot", model: "any", system_prompt: "Be new.", prompt: "Q: {{ question }}" }],
  checks: [{ contains: "{{ expected }}" }],
};

/** A served project with one suite, and short ways to log, report and promote. */
export async function inboxWorkspace(database, { suite = HELP_SUITE, handler } = {}) {
  const model = await startModelServer(handler);
  const files = { "cases.csv": "question,answer\nWhen do you open?,open\n" };
  const workspace = await suiteWorkspace(suite, { database, env: model.env, files });
  const server = await workspace.serve();
  const { api } = server;
  return {
    ...server,
    model,
    workspace,
    async log(...logs) {
      const { rejected } = await api.post(`${P}/logs`, { logs });
      if (rejected.length > 0) throw new Error(JSON.stringify(rejected));
    },
    report: (logId, more) => api.post(`${P}/feedback`, { logId, verdict: "down", ...more }),
    promote: (logIds, more) => api.post(`${D}/promotions`, { logIds, ...more }),
    preview: async (logIds, more) => (await api.post(`${D}/promotions/preview`, { logIds, ...more })).cases,
    caseOf: async ({ caseId }) => (await api.get(`${D}/case?id=${caseId}`)).case,
    inbox: async (query = "") => (await api.get(`${P}/inbox?${query}`)).items.map(({ logId }) => logId),
    async run(change = {}) {
      workspace.write(SUITE, { ...suite, ...change });
      const { json, stderr } = await workspace.runSuite("--no-cache");
      if (!json?.runs) throw new Error(stderr);
      return json.runs;
    },
  };
}
