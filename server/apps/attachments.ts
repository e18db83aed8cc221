import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { CaseVariables } from "../../shared/datasets/case.ts";
import { portableName } from "../datasets/attachments/folder.ts";
import type { ReadAttachment } from "../datasets/attachments/for-runs.ts";
import type { Answerer, AppCall } from "./types.ts";

/** A log keeps this much of a document. The whole of it is stored once, with the case. */
export const TEXT_SHOWN = 2000;

export function attachmentsIn(variables: CaseVariables): ReadAttachment[] {
  return (variables.attachments ?? []) as ReadAttachment[];
}

type Action<Result> = (variables: CaseVariables, call: AppCall) => Promise<Result>;

function onDisk<Result>(action: Action<Result>): Action<Result> {
  return async (variables, call) => {
    if (attachmentsIn(variables).length === 0) return action(variables, call);
    const folder = await mkdtemp(join(tmpdir(), "thumbwheel-attachments-"));
    try {
      const attachments = [];
      for (const [index, attachment] of attachmentsIn(variables).entries()) {
        // A folder each, as two of a case's files may share a name.
        const path = join(folder, String(index + 1), portableName(attachment.name));
        await mkdir(dirname(path));
        await writeFile(path, await call.attachments.bytesOf(attachment));
        attachments.push({ ...attachment, path });
      }
      return await action({ ...variables, attachments }, call);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  };
}

/** The same app, where each attachment has a `path` to a copy that lasts as long as the call. */
export function withFiles({ answer, setUp, tearDown, ...rest }: Answerer): Answerer {
  return {
    ...rest,
    answer: onDisk(answer),
    setUp: setUp && onDisk(setUp),
    tearDown: tearDown && onDisk(tearDown),
  };
}
