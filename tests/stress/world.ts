import { runOnce } from "../workers/support.ts";
import { P } from "./site.ts";

const CSV = "input,expected\n2 + 2,4\n";

/**
 * Stores one of everything beside the app `desk`, the dataset `orders` and their run. Gives, by the name of a
 * parameter or field, the values that lead past validation and into a route's own work.
 */
export async function furnish(api, url) {
  const post = (path, body) => api.post(`${P}/${path}`, body);
  const upload = async (path) =>
    (
      await fetch(`${url}${P}/${path}`, { method: "POST", body: CSV, headers: { cookie: api.cookie } })
    ).json();

  const definition = { model: "small", system_prompt: "Be brief." };
  const checks = [{ contains: "order" }, { judge: "Is polite." }, { regex: "\\d+" }];
  await post("apps/desk/versions", { definition });
  await api.put(`${P}/apps/desk/labels/production`, { version: 1 });
  await runOnce(api, (await post("runs", { app: "desk@2", dataset: "orders" })).id);
  const client = { runner: "runner-0123456789", app: { name: "client" }, dataset: "orders" };
  await api.request("PUT", `${P}/runs/client-0123456789`, client);
  const { items: rows } = await api.get(`${P}/grid?runs=1,2`);
  const answers = rows[0].cells.map(({ results }) => results[0].logId);

  const log = { app: "desk", input: "Refund?", output: "No.", userId: "u1", metadata: { plan: "pro" } };
  const scores = [{ name: "helpful", value: 0.5 }];
  await post("logs", { logs: ["a", "b"].map((id) => ({ id, ...log, scores })) });
  await post("feedback", { logId: "a", verdict: "down", userId: "u1", comment: "Rude." });
  await post("reviews", { reviews: [{ id: "r1", logId: answers[0], verdict: "down", comment: "Wrong." }] });
  const attachment = await upload("attachments?name=a.txt");
  const { revision } = await api.get(`${P}/datasets/orders/case?id=order-0`);
  const schedule = await post("schedules", { app: "desk", dataset: "orders", when: "@every 6h" });
  const liveCheck = await post("live/checks", { check: checks[0] });
  const invitation = await post("invitations", { email: "b@example.com", role: "reviewer" });
  const token = new URL(invitation.url).hash.slice(1);

  const logs = ["a", "b", ...answers];
  const runs = ["1", "2"];
  const times = ["2020-01-01T00:00:00Z", new Date().toISOString(), "2026-01-01"];
  const fields = ["metadata.plan", "latencyMs", "scores.helpful", "app"];
  return {
    ...{ project: ["default"], dataset: ["orders"], app: ["desk"], label: ["production"], version: [1, 2] },
    ...{
      run: [...runs, "client-0123456789"],
      runs: ["1,2", "2"],
      base: runs,
      compare: ["1,2"],
      restore: [1],
    },
    ...{ log: logs, logId: logs, logIds: logs, left: [answers[0]], right: [answers[1]], userId: ["u1"] },
    ...{ id: ["order-0", "order-1"], ids: ["order-0"], caseId: ["order-0"], revision: [revision] },
    ...{ review: ["r1"], reviewId: ["r1"], runner: [client.runner], hash: [attachment.hash], token: [token] },
    ...{ check: [...checks, "contains", liveCheck.id], checks, definition: [definition], model: ["small"] },
    ...{ schedule: [schedule.id], when: ["@every 6h", "0 3 * * 1"], invitation: [invitation.id] },
    ...{ q: ["refund"], filter: ['metadata.plan == "pro"'], by: fields, sort: fields, mean: fields },
    ...{ from: times, to: times, timeZone: ["Asia/Shanghai"], cursor: ["", "1", "1_1"] },
    messages: [[{ role: "user", content: "Hi" }]],
    attachments: [attachment],
    upload: [(await upload("imports?name=cases.csv")).id],
    key: [(await post("keys", { scope: "write" })).id],
    user: (await api.get("/api/users")).items.map(({ id }) => id),
    name: ["desk", "cases.csv", "suite.yaml"],
    text: ["apps: [{ name: imported, model: small }]\ncases: [{ input: Hi }]"],
    schema: [{ openapi: "3.1.0", paths: { "/a": { get: { operationId: "a" } } } }],
  };
}
