import { OpenAIInstrumentation } from "@arizeai/openinference-instrumentation-openai";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import * as openai from "openai";

const provider = new NodeTracerProvider({
  spanProcessors: [new SimpleSpanProcessor(new OTLPTraceExporter())],
});
provider.register();
new OpenAIInstrumentation().manuallyInstrument(openai);

await provider.getTracer("forecaster").startActiveSpan("forecast", async (span) => {
  const messages = [{ role: "user", content: "Weather in Paris?" }];
  await new openai.OpenAI().chat.completions.create({ model: "gpt-4o-mini", messages });
  console.log(span.spanContext().traceId);
  span.end();
});
await provider.shutdown();
