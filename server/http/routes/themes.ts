import { createRoute } from "@hono/zod-openapi";
import type { Context } from "hono";
import { z } from "zod";
import { idSchema } from "../../../shared/api.ts";
import {
  inboxThemeDetailSchema,
  inboxThemesSchema,
  runThemeDetailSchema,
  runThemesSchema,
  themeBasisSchema,
} from "../../../shared/live/theme.ts";
import { isPermitted } from "../../access/callers.ts";
import type { ThemeSetup } from "../../themes/models.ts";
import { type Env, P, projectOf, projectParams, replies, routes } from "../routing.ts";
import { runOf } from "./runs.ts";

// Loaded at first use, with their libraries, so that the server starts without them.
const ofInbox = () => import("../../themes/inbox-themes.ts");
const ofRun = () => import("../../themes/run-themes.ts");

const runParams = projectParams.extend({ run: z.string().describe("The run's id or number.") });
const inboxQuery = z.object({ by: themeBasisSchema.default("topic") });
const runQuery = z.object({ by: themeBasisSchema.optional() });
const one = { id: idSchema.describe("The theme's id, or that of any log in it.") };

async function setupOf(c: Context<Env>): Promise<ThemeSetup> {
  const { db, operator, caller } = c.var;
  const { id, name } = await projectOf(c);
  return { db, operator, projectId: id, mayCallModels: isPermitted(caller, name, "write") };
}

export const themeRoutes = routes()
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/inbox/themes`,
      summary: "Group the open chats of the inbox into themes, the largest first",
      request: { params: projectParams, query: inboxQuery },
      responses: replies(inboxThemesSchema),
    }),
    async (c) => c.json(await (await ofInbox()).inboxThemes(await setupOf(c), c.req.valid("query").by), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/inbox/theme`,
      summary: "Get one of them, with its chats",
      request: { params: projectParams, query: inboxQuery.extend(one) },
      responses: replies(inboxThemeDetailSchema),
    }),
    async (c) => {
      const { by, id } = c.req.valid("query");
      return c.json(await (await ofInbox()).inboxTheme(await setupOf(c), by, id), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/runs/{run}/themes`,
      summary: "Group the cases that failed in a run into themes, the largest first",
      request: { params: runParams, query: runQuery },
      responses: replies(runThemesSchema),
    }),
    async (c) => {
      const { runThemes } = await ofRun();
      return c.json(await runThemes(await setupOf(c), await runOf(c), c.req.valid("query").by), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${P}/runs/{run}/theme`,
      summary: "Get one of them, with its cases",
      request: { params: runParams, query: runQuery.extend(one) },
      responses: replies(runThemeDetailSchema),
    }),
    async (c) => {
      const { runTheme } = await ofRun();
      return c.json(await runTheme(await setupOf(c), await runOf(c), c.req.valid("query")), 200);
    },
  );
