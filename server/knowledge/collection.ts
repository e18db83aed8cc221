import type { KnowledgeDocument, KnowledgeStatus, SkippedDocument } from "../../shared/apps/knowledge.ts";
import { UserError } from "../../shared/errors.ts";
import { formatCount } from "../../shared/format.ts";
import { MB } from "../../shared/limits.ts";
import { hashOf } from "../base/identity.ts";

/** Each applies to one entry of an app's knowledge, whose index a process holds in memory. */
export const KNOWLEDGE_LIMITS = {
  fileBytes: 25 * MB,
  documents: 5000,
  characters: 20_000_000,
  inlineCharacters: 5_000_000,
  chunks: 50_000,
} as const;

/** What some files, a crawl or inline text gave. */
export interface Collection {
  documents: KnowledgeDocument[];
  skipped: SkippedDocument[];
}

/** A collection without its text. */
export interface Listing {
  documents: (KnowledgeStatus["documents"][number] & { hash: string })[];
  skipped: SkippedDocument[];
}

export function pagesOf({ text = "", pages }: KnowledgeDocument): string[] {
  return pages ?? [text];
}

export function lengthOf(document: KnowledgeDocument): number {
  return pagesOf(document).reduce((sum, page) => sum + page.length, 0);
}

export function listingOf({ documents, skipped }: Collection): Listing {
  return {
    documents: documents.map((document) => ({
      name: document.name,
      hash: hashOf(document),
      pages: document.pages?.length ?? null,
      characters: lengthOf(document),
    })),
    skipped,
  };
}

/** What was skipped is left out, so that a stray image among the files makes no new version. */
export function hashOfListing({ documents }: Listing): string {
  return hashOf(documents.map(({ hash }) => hash));
}

export function requireAtMost(count: number, most: number, what: string): void {
  if (count <= most) return;
  const remedy = "Leave some out, or split it into several entries";
  throw new UserError(`this is past the limit of ${formatCount(most)} ${what}. ${remedy}`, "too_large");
}
