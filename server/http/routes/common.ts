import type { Context } from "hono";
import { nameSchema, type Page, type PageQuery } from "../../../shared/api.ts";
import { UserError } from "../../../shared/errors.ts";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { summariseRuns } from "../../analysis/runs/summaries.ts";
import { getDataset } from "../../datasets/datasets.ts";
import type { StoredDataset } from "../../datasets/tables.ts";
import { cursorKey } from "../../db/queries.ts";
import { getProject, type StoredProject } from "../../projects/projects.ts";
import { getRun } from "../../runs/runs.ts";
import type { StoredRun } from "../../runs/tables.ts";
import { readResults } from "../cancellable.ts";
import type { Env } from "../routing.ts";

export function projectOf(c: Context<Env>): Promise<StoredProject> {
  return getProject(c.var.db, c.req.param("project") ?? "");
}

/** For a request that names logs, which the gateway may be about to write, and their project with them. */
export async function projectOfLogs(c: Context<Env>, logIds: string[]): Promise<StoredProject> {
  await c.var.gateway.backlog.written(logIds);
  return projectOf(c);
}

export async function datasetOf(c: Context<Env>): Promise<StoredDataset> {
  return getDataset(c.var.db, (await projectOf(c)).id, c.req.param("dataset") ?? "");
}

/** A name from the path, for something that is made on first use. */
export function newNameOf(c: Context<Env>, param: "project" | "dataset"): string {
  const { data, error } = nameSchema.safeParse(c.req.param(param));
  if (error) throw new UserError(`${param}: ${error.issues[0]?.message}.`);
  return data;
}

export async function runOf(c: Context<Env>): Promise<StoredRun> {
  return getRun(c.var.db, (await projectOf(c)).id, c.req.param("run") ?? "");
}

export async function detailOf(c: Context<Env>, { projectId, id, total }: StoredRun): Promise<RunDetail> {
  const [detail] = await readResults(c, [{ total }], (db) => summariseRuns(db, projectId, [id]));
  if (!detail) throw new UserError(`The run "${id}" has been deleted.`, "not_found");
  return detail;
}

/** A page of a list that is short enough to be read whole. */
export function pageIn<Item>(items: Item[], { limit, cursor }: PageQuery): Page<Item> {
  const [start = 0] = cursorKey(cursor);
  const end = start + limit;
  return { items: items.slice(start, end), nextCursor: end < items.length ? String(end) : null };
}

export async function wholeFileOf({ req }: Context<Env>): Promise<Buffer> {
  if (req.header("content-type")?.startsWith("multipart/"))
    throw new UserError("Send the file as the whole body, not in a form: with curl, --data-binary @FILE.");
  return Buffer.from(await req.arrayBuffer());
}
