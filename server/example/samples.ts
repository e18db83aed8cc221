import { readFile } from "node:fs/promises";
import Papa from "papaparse";
import { z } from "zod";
import { verdictSchema } from "../../shared/review/review.ts";

const sampleSchema = z.object({
  version: z.coerce.number(),
  user: z.string(),
  question: z.string(),
  verdict: verdictSchema,
  correction: z.string(),
  comment: z.string(),
  promoted: z.string().transform(Boolean),
});

/** A made-up user's question to one version, and what they made of its answer. */
export type Sample = z.infer<typeof sampleSchema> & { logId: string; createdAt: string };

const HOURS_APART = 12;

/** The rows are in order of time, and the last was asked half a day ago. */
export async function readSamples(path: string): Promise<Sample[]> {
  const { data } = Papa.parse(await readFile(path, "utf8"), { header: true, skipEmptyLines: true });
  return data.map((row, index) => ({
    ...sampleSchema.parse(row),
    logId: `sample-${index + 1}`,
    createdAt: new Date(Date.now() - (data.length - index) * HOURS_APART * 3_600_000).toISOString(),
  }));
}
