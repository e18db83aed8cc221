import type { Step } from "../../shared/logs/step.ts";
import { PREVIEW_LENGTH } from "../../shared/messages.ts";
import { clip, textOf } from "../../shared/values.ts";
import { hashOf } from "../base/identity.ts";

interface Answered {
  output: unknown;
  steps: Step[];
}

function toolCallsOf(steps: Step[]): Step[] {
  return steps.filter(({ kind }) => kind === "tool");
}

/** Equal for the same words and the same tool calls, by name and arguments. */
export function hashOfOutput({ output, steps }: Answered): string {
  return hashOf([output, toolCallsOf(steps).map(({ name, input }) => [name, input])]);
}

/** What reviews are keyed on: all that the app was given, the expected answer and the exact output. */
export function answerKeyOf(
  asked: { input: unknown; variables: Record<string, unknown>; expected: unknown },
  outputHash: string,
): string {
  return hashOf([asked.input, asked.variables, asked.expected, outputHash]);
}

/** The start of an answer, with its tool calls after the text. */
export function outputPreviewOf({ output, steps }: Answered): { outputPreview: string; truncated: boolean } {
  const calls = toolCallsOf(steps).map(({ name, input }) => `${name}(${textOf(input)})`);
  const text = [textOf(output), ...calls].filter(Boolean).join("\n");
  return { outputPreview: clip(text, PREVIEW_LENGTH), truncated: text.length > PREVIEW_LENGTH };
}
