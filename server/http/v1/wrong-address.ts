/** What to do instead, for the addresses that a client of OpenAI's or OpenTelemetry's is often left with. */
const HINTS: [RegExp, string][] = [
  [
    /^\/v1\/logs$/,
    "Of OpenTelemetry, only traces are taken, so have the instrumentation put messages on its spans: see " +
      "docs/opentelemetry.md. Thumbwheel's own logs go to /api/projects/{project}/logs.",
  ],
  [/^\/v1\/metrics$/, "Of OpenTelemetry, only traces are taken. Set OTEL_METRICS_EXPORTER=none."],
  [/.\/v1\/traces$/, "Traces go to /v1/traces. An exporter adds that to OTEL_EXPORTER_OTLP_ENDPOINT itself."],
  [/^\/v1\/(chat\/completions|responses|embeddings|traces)$/, "It takes only POST."],
  [/^(\/v1\/v1)?\/(chat\/completions|responses|embeddings)$/, "End the client's base URL in one /v1."],
  [
    /^\/v1\//,
    "Only chat completions, Responses and embeddings pass. For the rest, call the provider itself.",
  ],
];

export function hintForAddress(path: string): string {
  return HINTS.find(([pattern]) => pattern.test(path))?.[1] ?? "/api/openapi.json lists the routes.";
}
