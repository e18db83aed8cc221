import { setTimeout as sleep } from "node:timers/promises";

export const P = "/api/projects/maths";

export async function until(what, isSo) {
  const deadline = Date.now() + 60_000;
  while (!(await isSo())) {
    if (Date.now() > deadline) throw new Error(`Waited in vain until ${what}.`);
    await sleep(150);
  }
}

/** Gives a command's output. A gate that fails is no fault, as failures are to be kept too. */
export const commandsIn = (workspace) => async (line) => {
  const { status, stdout, stderr } = await workspace.run(line.split(" "));
  if (status > 1) throw new Error(`"thumbwheel ${line}" gave ${status}:\n${stderr}`);
  return stdout;
};

/** An OTLP request with one span. */
export function trace(traceId, attributes) {
  const start = BigInt(Date.now()) * 1_000_000n;
  const span = {
    ...{ traceId, spanId: "00f067aa0ba902b7", name: "answer", kind: 2 },
    ...{ startTimeUnixNano: `${start}`, endTimeUnixNano: `${start + 5_000_000n}` },
    attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
  };
  return { resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] };
}
