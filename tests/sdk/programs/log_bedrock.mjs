import { readFileSync } from "node:fs";
import { bedrockLog, Thumbwheel } from "thumbwheel/sdk";

/** As the AWS SDK gives them: with bytes and dates, and a fault thrown. */
async function* stream(events) {
  for (const { chunk, trace, throttlingException, ...rest } of events) {
    if (throttlingException) throw new Error(throttlingException.message);
    if (chunk) yield { chunk: { bytes: chunk.bytes && new Uint8Array(Buffer.from(chunk.bytes, "base64")) } };
    else
      yield trace ? { trace: { ...trace, eventTime: trace.eventTime && new Date(trace.eventTime) } } : rest;
  }
}

const thumbwheel = new Thumbwheel();
for (const [name, events] of Object.entries(JSON.parse(readFileSync("streams.json", "utf8")))) {
  thumbwheel.log(await bedrockLog({ completion: stream(events) }, { id: `live-${name}`, input: name }));
  thumbwheel.log(await bedrockLog({ request: { inputText: name }, events }, { id: `saved-${name}` }));
}
await thumbwheel.flush();
