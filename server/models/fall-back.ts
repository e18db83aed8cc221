import { CallError } from "../base/calls.ts";
import { BadRequestError } from "./errors.ts";
import type { ChatReply, ChatRequest } from "./types.ts";

export function without(request: ChatRequest, fields: string[]): ChatRequest {
  return Object.fromEntries(
    Object.entries(request).filter(([field]) => !fields.includes(field)),
  ) as ChatRequest;
}

/** The fields that an error names, or all of them where the server refuses without saying why. */
function blamed(error: unknown, fields: string[]): string[] {
  if (!(error instanceof CallError)) return [];
  const said = error.message.replace(/json.schema|structured output|grammar/gi, "response_format");
  const named = fields.filter((field) => said.includes(field));
  return named.length === 0 && error instanceof BadRequestError ? fields : named;
}

/** Sends a request without those of its `dispensable` fields that the server refuses, beginning with `known`. */
export async function withFallBack(
  request: ChatRequest,
  dispensable: string[],
  known: string[],
  send: (request: ChatRequest) => Promise<ChatReply>,
): Promise<ChatReply> {
  const dropped = dispensable.filter((field) => known.includes(field));
  for (;;) {
    try {
      if (dropped.length === 0) return await send(request);
      return { ...(await send(without(request, dropped))), dropped };
    } catch (error) {
      const refused = blamed(
        error,
        dispensable.filter((field) => !dropped.includes(field)),
      );
      if (refused.length === 0) throw error;
      dropped.push(...refused);
    }
  }
}
