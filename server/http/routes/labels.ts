import { z } from "zod";
import { pageQuerySchema, pageSchema } from "../../../shared/api.ts";
import { labelHistorySchema, labelSchema } from "../../../shared/apps/label.ts";
import { promptSchema } from "../../../shared/apps/prompt.ts";
import {
  labelMovesOf,
  listLabels,
  removeLabel,
  rollBackLabel,
  rollbackTarget,
  setLabel,
  shownLabel,
} from "../../apps/labels.ts";
import { findVersion } from "../../apps/references.ts";
import { cursorKey } from "../../db/queries.ts";
import { promptOf } from "../../serving/prompts.ts";
import { route } from "../route.ts";
import { pageIn, projectOf } from "./common.ts";

const rollbackSchema = z.object({
  from: z
    .number()
    .int()
    .optional()
    .describe("Refuses unless the label points here, which makes a retry safe."),
});

export const labelRoutes = [
  route(
    "GET P/labels",
    {
      id: "listLabels",
      summary: "List labels, and the versions that they point at",
      query: pageQuerySchema,
      reply: pageSchema(labelSchema),
    },
    async (c, { query }) =>
      pageIn((await listLabels(c.var.db, (await projectOf(c)).id)).map(shownLabel), query),
  ),
  route(
    "PUT P/apps/{app}/labels/{label}",
    {
      id: "setLabel",
      summary: "Point a label at a version of an app",
      body: z.object({ version: z.number().int().min(1) }),
      reply: labelSchema,
    },
    async (c, { params, body }) => {
      const { id } = await projectOf(c);
      const move = { ...params, ...body };
      return c.var.db.tx((tx) => setLabel(tx, id, move));
    },
  ),
  route(
    "GET P/apps/{app}/labels/{label}/history",
    {
      id: "listLabelMoves",
      summary: "List a label's moves, and say where a rollback would take it",
      query: pageQuerySchema,
      reply: labelHistorySchema,
    },
    async (c, { params, query }) => {
      const { app, label } = params;
      const { limit, cursor } = query;
      const moves = await labelMovesOf(c.var.db, (await projectOf(c)).id, app, label);
      // Counted from the oldest, so that a move between two pages shifts nothing.
      const [end = moves.length] = cursorKey(cursor);
      const start = Math.max(0, end - limit);
      const items = moves.slice(start, end).reverse();
      return { items, nextCursor: start > 0 ? String(start) : null, rollbackTo: rollbackTarget(moves) };
    },
  ),
  route(
    "POST P/apps/{app}/labels/{label}/rollback",
    {
      id: "rollBackLabel",
      summary: "Point a label at the version that it had before",
      body: rollbackSchema,
      isBodyOptional: true,
      reply: labelSchema,
    },
    async (c, { params, body }) => {
      const { id } = await projectOf(c);
      const move = { ...params, ...body };
      return shownLabel(await c.var.db.tx((tx) => rollBackLabel(tx, id, move)));
    },
  ),
  route(
    "DELETE P/apps/{app}/labels/{label}",
    { id: "deleteLabel", summary: "Remove a label" },
    async (c, { params }) => {
      const { id } = await projectOf(c);
      const { app, label } = params;
      await c.var.db.tx((tx) => removeLabel(tx, id, app, label));
    },
  ),
  route(
    "GET P/prompts/{name}",
    {
      id: "getPrompt",
      summary: "Get the prompt and settings of a version, for code that calls the model itself",
      reply: promptSchema,
    },
    async (c, { params }) => {
      const version = await findVersion(c.var.db, (await projectOf(c)).id, params.name);
      return promptOf(version);
    },
  ),
];
