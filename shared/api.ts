import { z } from "zod";
import { ERROR_STATUS } from "./errors.ts";
import { LIMITS } from "./limits.ts";

export const timestampSchema = z.iso.datetime();

export const intervalSchema = z.tuple([z.number(), z.number()]).describe("A 95% interval.");

export const idSchema = z.string().min(1).max(LIMITS.idLength);

/** For an id that is a part of URLs, where `.` and `..` lead elsewhere however they are encoded. */
export const fitsPath = z.regex(/^(?!\.\.?$)/, 'an id cannot be "." or "..", as no URL could name it');

/** Names are parts of URLs, where a slash or a name of dots alone would change the path. */
export const nameSchema = z
  .string()
  .trim()
  .min(1, "a name cannot be blank")
  .max(100, "a name can have at most 100 characters")
  .regex(/^(?!\.+$)[^/\\\p{Cc}]*$/u, "a name cannot hold a slash or a control character, or be only dots")
  // It would be stored as another character, and so could collide with a name that it does not equal.
  .refine((name) => name.isWellFormed(), "a name cannot hold half a character");

export const errorSchema = z
  .object({
    error: z.object({
      code: z.string().describe(`One of ${Object.keys(ERROR_STATUS).join(", ")} and internal.`),
      message: z.string(),
    }),
  })
  .meta({ id: "Error" });

export const pageQuerySchema = z.object({
  limit: z.coerce.number<number | string>().int().min(1).max(LIMITS.pageSize).default(100),
  cursor: z.string().optional().describe("The `nextCursor` of the page before."),
});
export type PageQuery = z.output<typeof pageQuerySchema>;

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function pageSchema<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}
