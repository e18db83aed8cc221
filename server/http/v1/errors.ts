const TYPES: Record<number, string> = {
  401: "authentication_error",
  403: "permission_error",
  429: "rate_limit_error",
};

/** The API's error, with the two more fields that OpenAI's clients expect. */
export function openAiError(status: number, code: string, message: string): object {
  const type = TYPES[status] ?? (status < 500 ? "invalid_request_error" : "server_error");
  return { error: { code, message, type, param: null } };
}
