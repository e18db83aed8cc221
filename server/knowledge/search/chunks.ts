import type { KnowledgeDocument } from "../../../shared/apps/knowledge.ts";
import { KNOWLEDGE_LIMITS, pagesOf, requireAtMost } from "../collection.ts";
import type { Passage } from "../passages.ts";

export interface Chunking {
  /** In characters. Null keeps each document, or each page of a PDF, whole. */
  size: number | null;
  overlap: number;
}

/** Where a chunk may end, best first. */
const BREAKS = [/\n(?=#{1,6} )/g, /\n\s*\n/g, /[.!?]["')]?\s|[。！？]/g, /\n/g, /\s/g];

function wholeCharacter(text: string, place: number): number {
  return /[\udc00-\udfff]/.test(text[place] ?? "") ? place - 1 : place;
}

/** The best break in the second half of the room that a chunk has. */
function endOfChunk(text: string, start: number, size: number): number {
  if (start + size >= text.length) return text.length;
  const from = start + Math.ceil(size / 2);
  const room = text.slice(from, start + size);
  for (const pattern of BREAKS) {
    const last = [...room.matchAll(pattern)].at(-1);
    if (last) return from + last.index + last[0].length;
  }
  return wholeCharacter(text, start + size);
}

export function* splitText(text: string, { size, overlap }: Chunking): Generator<string> {
  for (let start = 0; start < text.length; ) {
    const end = endOfChunk(text, start, size ?? text.length);
    const chunk = text.slice(start, end).replace(/^\n+/, "").trimEnd();
    if (chunk) yield chunk;
    if (end === text.length) return;
    // The overlap begins with a whole word, in scripts that have spaces.
    const earliest = Math.max(start + 2, end - overlap);
    start = wholeCharacter(text, earliest + text.slice(earliest, end).search(/\s/) + 1);
  }
}

export function chunkDocuments(documents: KnowledgeDocument[], chunking: Chunking): Passage[] {
  const chunks: Passage[] = [];
  for (const document of documents) {
    for (const [index, text] of pagesOf(document).entries()) {
      for (const content of splitText(text, chunking)) {
        chunks.push({ source: document.name, ...(document.pages && { page: index + 1 }), content });
        requireAtMost(chunks.length, KNOWLEDGE_LIMITS.chunks, "chunks");
      }
    }
  }
  return chunks;
}
