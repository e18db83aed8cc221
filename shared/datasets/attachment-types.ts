import { UserError } from "../errors.ts";
import { LIMITS, MB } from "../limits.ts";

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

/** The attachment that a row of the grid shows large. */
export function leadPage<Item extends { type: string; selected: boolean }>(
  attachments: Item[] = [],
): Item | undefined {
  return attachments.find((it) => it.selected && hasPages(it));
}

/** What stands for the input of a case or a log that has only attachments. */
export function attachmentNames(attachments: unknown): string | undefined {
  if (!Array.isArray(attachments) || attachments.length === 0) return undefined;
  return attachments.every((it) => it?.name) ? attachments.map(({ name }) => name).join(", ") : undefined;
}

export function refuseLargeAttachment(name: string, size: number): void {
  if (size <= LIMITS.attachmentBytes) return;
  throw new UserError(
    `${name} is larger than the limit of ${LIMITS.attachmentBytes / MB} MB an attachment. Shrink it, or split it.`,
    "too_large",
  );
}
