/** The figures of the recordings in the reference data: model calls, tokens, invocations and the answer's start. */
export const RECORDINGS = {
  tool_calls_with_input_params: [2, 1643, 221, ["add_two_numbers"], "The sum of 10 and 20 is 30."],
  tool_calls_without_input_params: [2, 2084, 144, ["get_time"], "The current time is 09:52:55."],
  knowledge_base_results: [1, 2068, 385, ["knowledge base SSGLURQ9A5"], "Task decomposition is a technique"],
  multi_agent_collaborator: [
    9,
    9556,
    1358,
    ["SimpleSupervisor", "MathSolverAgent"],
    "The sum of the numbers 1, 2",
  ],
  preprocessing_trace: [2, 687, 470, [], "The best time to visit the Taj Mahal"],
};

const traced = (trace) => ({ trace: { sessionId: "s1", agentId: "AGENT", trace } });
const orchestrated = (part, fields) =>
  traced({ orchestrationTrace: { [part]: { traceId: "t-0", ...fields } } });
const chunk = (bytes) => ({ chunk: { bytes: bytes.toString("base64") } });
const answer = Buffer.from("It is 18 °C.");

const working = [
  orchestrated("modelInvocationInput", { text: "Weather?", foundationModel: "nova" }),
  orchestrated("modelInvocationOutput", { metadata: { usage: { inputTokens: 30, outputTokens: 7 } } }),
  orchestrated("invocationInput", {
    actionGroupInvocationInput: {
      verb: "post",
      apiPath: "/forecast",
      parameters: [{ name: "days", type: "integer", value: "2" }],
      requestBody: { content: { "application/json": [{ name: "zip", type: "string", value: "00501" }] } },
    },
  }),
];
const call = { function: "book", parameters: [{ name: "window", type: "boolean", value: "true" }] };

/** Scripted streams, as they are saved. The answer's chunks end within a character. */
export const STREAMS = {
  answers: [
    ...working,
    orchestrated("observation", { actionGroupInvocationOutput: { text: '{"celsius":18}' } }),
    chunk(answer.subarray(0, 10)),
    chunk(answer.subarray(10)),
  ],
  fails: [...working, traced({ failureTrace: { failureReason: "The Lambda timed out." } })],
  throttled: [...working, { throttlingException: { message: "Slow down." } }],
  ends: working,
  timesOut: [
    orchestrated("invocationInput", { codeInterpreterInvocationInput: { code: "while True: pass" } }),
    orchestrated("observation", { codeInterpreterInvocationOutput: { executionTimeout: true } }),
    orchestrated("observation", { finalResponse: { text: "It took too long." } }),
    { chunk: { attribution: { citations: [] } } },
  ],
  handsBack: [{ returnControl: { invocationInputs: [{ functionInvocationInput: call }] } }],
};
