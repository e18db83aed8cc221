import { and, eq, inArray } from "drizzle-orm";
import type { AttachmentType } from "../../../shared/datasets/attachment.ts";
import type { Case } from "../../../shared/datasets/case.ts";
import { UserError } from "../../../shared/errors.ts";
import { shownPath } from "../../base/paths.ts";
import { chunksOf } from "../../db/queries.ts";
import type { Reader, Tx } from "../../db/types.ts";
import { type Content, contentOfFile } from "./content.ts";
import { attachmentTables } from "./tables.ts";

/** The files that a source of cases names, by absolute path, as they were when it was read. */
export type AttachedFiles = Map<string, Omit<Content, "bytes">>;

export async function saveAttachment(tx: Tx, projectId: number, content: Content): Promise<void> {
  await tx
    .insert(attachmentTables(tx).attachments)
    .values({ projectId, ...content, createdAt: new Date() })
    .onConflictDoNothing();
}

export async function getAttachment(db: Reader, projectId: number, hash: string): Promise<Content> {
  const { attachments } = attachmentTables(db);
  const [found] = await db
    .select({ type: attachments.type, bytes: attachments.bytes })
    .from(attachments)
    .where(and(eq(attachments.projectId, projectId), eq(attachments.hash, hash)));
  if (!found) throw new UserError(`This project has no attachment ${hash}.`, "not_found");
  return { hash, ...found };
}

export async function storedTypes(
  db: Reader,
  projectId: number,
  hashes: string[],
): Promise<Map<string, AttachmentType>> {
  const { attachments } = attachmentTables(db);
  const types = new Map<string, AttachmentType>();
  for (const chunk of chunksOf(hashes, 500)) {
    const rows = await db
      .select({ hash: attachments.hash, type: attachments.type })
      .from(attachments)
      .where(and(eq(attachments.projectId, projectId), inArray(attachments.hash, chunk)));
    for (const { hash, type } of rows) types.set(hash, type);
  }
  return types;
}

/**
 * Gives the function through which cases pass before they are stored. It stores what they attach from `files`,
 * and refuses a reference to anything else that the project does not hold.
 */
export function attachmentKeeper(
  tx: Tx,
  projectId: number,
  files: AttachedFiles = new Map(),
): (cases: Case[]) => Promise<void> {
  const pathOfHash = new Map([...files].map(([path, { hash }]) => [hash, path]));
  return async (cases) => {
    const references = cases.flatMap(({ id, attachments = [] }) => attachments.map((it) => ({ id, ...it })));
    const types = await storedTypes(tx, projectId, [...new Set(references.map(({ hash }) => hash))]);
    for (const { id, name, hash, type } of references) {
      const path = pathOfHash.get(hash);
      if (path && !types.has(hash)) {
        const content = await contentOfFile(shownPath(path), path);
        if (content.hash !== hash)
          throw new UserError(`${shownPath(path)} was saved meanwhile. Try again.`, "conflict");
        await saveAttachment(tx, projectId, content);
        types.set(hash, content.type);
      }
      const stored = types.get(hash);
      if (!stored) {
        throw new UserError(
          `Case ${id} attaches ${name}, which this project does not hold. Upload that file first, or bring ` +
            'the cases with their files: "thumbwheel export dataset" writes both when given --out.',
        );
      }
      if (stored !== type)
        throw new UserError(`Case ${id} gives the type of ${name} as ${type}. Change it to ${stored}.`);
    }
  };
}
