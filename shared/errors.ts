/** Every error code, with the HTTP status that carries it. */
export const ERROR_STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  too_many: 429,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A fault that the user can put right. Its message names the cause and the remedy, and is shown as it is. */
export class UserError extends Error {
  readonly code: ErrorCode;

  constructor(message: string, code: ErrorCode = "invalid") {
    super(message);
    this.code = code;
  }
}

/** A refusal whose reply carries Retry-After. */
export class TooSoon extends UserError {
  readonly seconds: number;

  constructor(message: string, seconds: number) {
    super(message, "too_many");
    this.seconds = seconds;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}

/** The `code` that Node and the database drivers put on their errors. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
