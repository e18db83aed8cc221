import { UserError } from "./errors.ts";
import { LIMITS, MB } from "./limits.ts";

// What may be attached. It is apart from the schemas so that the dashboard does not load zod.

export const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"] as const;
export const PDF = "application/pdf";
export const TEXT = "text/plain";

export function isImage({ type }: { type: string }): boolean {
  return type.startsWith("image/");
}

/** An image or a PDF, which is looked at where a text is read. */
export function hasPages({ type }: { type: string }): boolean {
  return type !== TEXT;
}

export function refuseLargeAttachment(name: string, size: number): void {
  if (size <= LIMITS.attachmentBytes) return;
  throw new UserError(
    `${name} is larger than the limit of ${LIMITS.attachmentBytes / MB} MB an attachment. Shrink it, or split it.`,
    "too_large",
  );
}
