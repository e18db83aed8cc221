import { z } from "zod";
import { IMAGE_TYPES, PDF, TEXT } from "./attachment-types.ts";

const attachmentTypeSchema = z.enum([...IMAGE_TYPES, PDF, TEXT]);
export type AttachmentType = z.infer<typeof attachmentTypeSchema>;

/** Apps get files under these names, so a name must never lead to another folder. */
export const attachmentNameSchema = z
  .string()
  .max(255)
  .regex(/^(?!\.*$)[^/\\\p{Cc}\p{Cs}]+$/u, "a file's name cannot be blank or hold a slash");

export const attachmentHashSchema = z
  .string()
  .regex(/^[0-9a-f]{64}$/, "expected the SHA-256 of the file, in lower-case hex");

/** What a case holds of a file. The content is stored apart, once in each project. */
export const attachmentSchema = z
  .strictObject({
    name: attachmentNameSchema,
    hash: attachmentHashSchema,
    type: attachmentTypeSchema.describe("Told from the bytes. Every text document is text/plain."),
    selected: z
      .boolean()
      .describe("A model app gets only those selected. Other apps get all, with this mark."),
  })
  .meta({ id: "Attachment" });
export type Attachment = z.infer<typeof attachmentSchema>;

/** Left out where it is empty, so that the field changes nothing about a case that has no attachments. */
export function attachmentsField<Item>(attachments: Item[] | undefined): { attachments?: Item[] } {
  return attachments?.length ? { attachments } : {};
}

/** Tells a reader which file is meant, and which edit of it. */
export function describeAttachment({ name, hash, selected }: Attachment): string {
  return `${name} (${hash.slice(0, 8)}${selected ? "" : ", not selected"})`;
}
