const TYPES: Record<number, string> = {
  401: "authentication_error",
  403: "permission_error",
  429: "rate_limit_error",
};

/** The fields that OpenAI's errors have beside a code and a message. Its clients expect them under /v1. */
export function openAiErrorFields(status: number): { type: string; param: null } {
  return { type: TYPES[status] ?? (status < 500 ? "invalid_request_error" : "server_error"), param: null };
}
