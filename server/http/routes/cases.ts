import type { Context } from "hono";
import { z } from "zod";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import {
  aboutSchema,
  bulkActionSchema,
  caseDetailSchema,
  caseFilterSchema,
  casePreviewSchema,
  newCaseSchema,
} from "../../../shared/datasets/dataset.ts";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { parseJson } from "../../base/json.ts";
import { validated } from "../../base/schema-problems.ts";
import { validateCaseChecks } from "../../checks/case-checks.ts";
import { countMatches, listCases, matchingIds } from "../../datasets/case-list.ts";
import { variableNames } from "../../datasets/cases.ts";
import { lockDataset, relock } from "../../datasets/datasets.ts";
import { addCases, changeCases, editCase, getCase } from "../../datasets/edits.ts";
import { ensureProject } from "../../projects/projects.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { datasetOf, newNameOf } from "./common.ts";

const MOST_CASES = 10_000;
const count = z.number().int();
const byId = z.object({ id: z.string() });

const additionSchema = aboutSchema.extend({
  cases: z
    .array(newCaseSchema)
    .min(1)
    .max(MOST_CASES, `a request can add at most ${MOST_CASES} cases. Import a file`),
});
const editSchema = aboutSchema.extend({ case: newCaseSchema, revision: z.string() });
const selectionSchema = z.union(
  [z.object({ ids: z.array(z.string()) }), z.object({ filter: caseFilterSchema })],
  "give ids or a filter",
);

/** The body read as a file would be, so that a long number keeps every digit. */
async function exactBody<Schema extends z.ZodType>(
  c: Context<Env>,
  schema: Schema,
): Promise<z.output<Schema>> {
  const body = await c.req
    .text()
    .then(parseJson)
    .catch((error: unknown) => {
      throw new UserError(`The request cannot be read: ${messageOf(error)}.`);
    });
  return validated(schema, body);
}

export const caseRoutes = [
  route(
    "GET P/datasets/{dataset}/cases",
    {
      id: "listCases",
      summary: "List previews of a dataset's cases. The first page says how many match",
      query: pageQuerySchema.extend(caseFilterSchema.shape),
      reply: pageSchema(casePreviewSchema).extend({
        total: count.nullable(),
      }),
    },
    async (c, { query }) => {
      const dataset = await datasetOf(c);
      const page = await listCases(c.var.db, dataset, query);
      if (query.cursor) return { ...page, total: null };
      return {
        ...page,
        total: page.nextCursor ? await countMatches(c.var.db, dataset, query) : page.items.length,
      };
    },
  ),
  route(
    "POST P/datasets/{dataset}/cases",
    {
      id: "createCases",
      summary: "Add cases, and make the dataset if need be. A case that it holds already is not added again",
      body: additionSchema,
      reply: z.object({ version: count, cases: z.array(z.object({ id: z.string(), added: z.boolean() })) }),
    },
    async (c) => {
      const { cases, ...about } = await exactBody(c, additionSchema);
      const added = await c.var.db.tx(async (tx) => {
        const project = await ensureProject(tx, newNameOf(c, "project"));
        const dataset = await lockDataset(tx, project.id, newNameOf(c, "dataset"));
        await validateCaseChecks(cases, variableNames(dataset));
        return addCases(tx, dataset, cases, { ...about, origin: "browser" });
      });
      return added;
    },
  ),
  route(
    "PATCH P/datasets/{dataset}/cases",
    {
      id: "updateCases",
      summary: "Tag, untag, archive or restore cases, chosen by id or by a filter",
      body: aboutSchema.and(bulkActionSchema).and(selectionSchema),
      reply: z.object({ version: count, cases: count.describe("How many it changed.") }),
    },
    async (c, { body }) => {
      const dataset = await datasetOf(c);
      const changed = await c.var.db.tx(async (tx) => {
        const locked = await relock(tx, dataset);
        return changeCases(
          tx,
          locked,
          "ids" in body ? body.ids : await matchingIds(tx, locked, body.filter),
          body,
        );
      });
      return changed;
    },
  ),
  route(
    "GET P/datasets/{dataset}/case",
    { id: "getCase", summary: "Get a whole case", query: byId, reply: caseDetailSchema },
    async (c, { query }) => getCase(c.var.db, await datasetOf(c), query.id),
  ),
  route(
    "PUT P/datasets/{dataset}/case",
    {
      id: "setCase",
      summary: "Replace a case, which keeps its id. Gives 409 if someone has changed it since `revision`",
      query: byId,
      body: editSchema,
      reply: caseDetailSchema,
    },
    async (c, { query }) => {
      const dataset = await datasetOf(c);
      const { id } = query;
      const { case: item, ...edit } = await exactBody(c, editSchema);
      if ((item.id ?? id) !== id)
        throw new UserError("A case keeps its id. To give it another, add it anew.");
      await validateCaseChecks([item], variableNames(dataset));
      return c.var.db.tx(async (tx) => editCase(tx, await relock(tx, dataset), { ...item, id }, edit));
    },
  ),
];
