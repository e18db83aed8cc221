import { apiAt } from "../../support/api.ts";
import { P, trace, until } from "./steps.ts";

const live = (api) => api.get(`${P}/live`);
const hook = (script, status) => ({
  webhook: { url: `${script.origin}/status/${status}`, secret: "WEBHOOK_SECRET" },
});

const isScored = async (api) =>
  (await live(api)).checks.every(({ week }) => week.waiting === 0 && week.passed > 0);

/** Logs from every source, and all that users and live checks say of them. */
export async function logTraffic({ api, url }) {
  await api.patch(`${P}/settings/data`, { retentionDays: 3650, mask: ["email"] });
  await api.patch(`${P}/settings/feedback`, { ask: "list", powerUsers: ["user-1", "user-2"] });
  const judged = { check: { name: "kind", judge: "Is kind." }, judge: { model: "judge" } };
  await api.post(`${P}/live/checks`, { ...judged, filter: 'app = "support"' });

  const support = { app: "support", version: "spring", input: "Where is my parcel?" };
  const whole = {
    ...{ ...support, id: "whole", input: "Is the kumquat from Zürich or 東京? Tell user@example.com." },
    ...{ output: "From 東京.", userId: "user-1", conversationId: "chat-1", cost: 0.002, latencyMs: 120 },
    ...{ metadata: { plan: "free" }, variables: { level: 5 }, usage: { inputTokens: 9, outputTokens: 3 } },
    steps: ["model", "tool", "retrieval", "other"].map((kind) => ({
      kind,
      name: kind,
      input: "in",
      output: "out",
    })),
    scores: [{ name: "stars", value: 0, reason: "None given." }],
  };
  const logs = [
    whole,
    { ...support, id: "rude", output: "Go away.", userId: "user-2" },
    { ...support, id: "unclear", output: "Mumble." },
    { ...support, id: "broken", error: "The carrier did not answer." },
    {
      ...support,
      id: "flagged",
      input: [{ role: "user", content: "Nul \u0000?" }],
      output: { text: "Soon." },
    },
  ];
  await api.post(`${P}/logs`, { logs });
  await api.post(`${P}/logs/whole/scores`, { scores: [{ name: "resolved", value: true }] });
  await until("the judge has scored", () => isScored(api));
  await api.patch(`${P}/settings/live`, { dailyCalls: 1 });
  await api.post(`${P}/logs`, { logs: [{ ...support, id: "dismissed", output: "Tomorrow." }] });
  await until("the budget is spent", async () => (await live(api)).checks[0].week.overBudget > 0);

  const v1 = apiAt(url, { "x-thumbwheel-project": "maths" });
  for (const model of ["tutor@production", "upstream/careful"])
    await v1.post("/v1/chat/completions", { model, messages: [{ role: "user", content: "2 + 2" }] });
  const call = { "gen_ai.operation.name": "chat", "gen_ai.request.model": "careful", "input.value": "2 + 2" };
  await v1.post("/v1/traces", trace("4bf92f3577b34da6a3ce929d0e0e4736", call));

  const { token } = await api.post(`${P}/feedback-tokens`, { logId: "whole", userId: "user-1" });
  await api.post(`${P}/feedback`, { token, verdict: "down" });
  await api.post(`${P}/feedback`, { token, verdict: "up" });
  const complaint = { verdict: "down", userId: "user-2", comment: "Rude.", correction: "It comes today." };
  for (const logId of ["rude", "dismissed", "never-logged"])
    await api.post(`${P}/feedback`, { ...complaint, logId });
  await api.post(`${P}/flags`, { logId: "flagged", reason: "Vague." });
  await api.post(`${P}/reviews`, { reviews: [{ logId: "rude", verdict: "down", picked: "inbox" }] });
  await api.post(`${P}/inbox/dismiss`, { logIds: ["dismissed"] });
  await api.post(`${P}/datasets/complaints/promotions`, { logIds: ["rude"], author: "editor" });
  await api.put(`${P}/log-views/Free`, { filter: 'metadata.plan = "free"' });
  // Reading the inbox brings its roll-up up to date.
  await api.get(`${P}/inbox`);
  return token;
}

export async function raiseAlerts({ api, script }) {
  const alerted = (type, delivery) =>
    until(`an alert of ${type} is ${delivery}`, async () =>
      (await live(api)).alerts.some((alert) => alert.type === type && alert.delivery === delivery),
    );
  await api.post(`${P}/live/checks`, {
    check: { name: "calm", contains: "calm" },
    filter: 'app = "weather"',
  });
  const outputs = [...Array(20).fill("calm"), ...Array(10).fill("storm")];
  await api.post(`${P}/logs`, {
    logs: outputs.map((output) => ({ app: "weather", input: "Today?", output })),
  });
  await alerted("check.fell", null);

  await api.patch(`${P}/settings/live`, hook(script, 200));
  await api.put(`${P}/apps/drafted/labels/production`, { version: 1 });
  const { id } = await api.post(`${P}/schedules`, {
    app: "drafted@production",
    dataset: "imported",
    when: "@every 6h",
  });
  const trigger = () => api.post(`${P}/schedules/${id}/trigger`);
  await trigger();
  await until("the schedule has run", async () => (await live(api)).schedules[0].last);
  await api.put(`${P}/apps/drafted/labels/production`, { version: 2 });
  await trigger();
  await alerted("schedule.worse", "delivered");
  await api.patch(`${P}/settings/live`, hook(script, 410));
  await api.delete(`${P}/apps/drafted/labels/production`);
  await trigger();
  await alerted("schedule.failed", "failed");
}
