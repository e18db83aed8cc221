import type { Context } from "hono";
import { z } from "zod";
import {
  inboxThemeDetailSchema,
  inboxThemesSchema,
  runThemeDetailSchema,
  runThemesSchema,
  themeBasisSchema,
} from "../../../shared/live/theme.ts";
import { isPermitted } from "../../access/callers.ts";
import type { ThemeSetup } from "../../themes/models.ts";
import { route } from "../route.ts";
import type { Env } from "../routing.ts";
import { projectOf, runOf } from "./common.ts";

// Loaded at first use, with their libraries, so that the server starts without them.
const ofInbox = () => import("../../themes/inbox-themes.ts");
const ofRun = () => import("../../themes/run-themes.ts");

const inboxQuery = z.object({ by: themeBasisSchema.default("topic") });
const runQuery = z.object({ by: themeBasisSchema.optional() });

async function setupOf(c: Context<Env>): Promise<ThemeSetup> {
  const { db, operator, caller } = c.var;
  const { id, name } = await projectOf(c);
  return { db, operator, projectId: id, mayCallModels: isPermitted(caller, name, "write") };
}

export const themeRoutes = [
  route(
    "GET P/inbox/themes",
    {
      id: "getInboxThemes",
      summary: "Group the open chats of the inbox into themes, the largest first",
      query: inboxQuery,
      reply: inboxThemesSchema,
    },
    async (c, { query }) => (await ofInbox()).inboxThemes(await setupOf(c), query.by),
  ),
  route(
    "GET P/inbox/themes/{theme}",
    {
      id: "getInboxTheme",
      summary: "Get a theme of the inbox, with its chats",
      query: inboxQuery,
      reply: inboxThemeDetailSchema,
    },
    async (c, { params, query }) => (await ofInbox()).inboxTheme(await setupOf(c), query.by, params.theme),
  ),
  route(
    "GET P/runs/{run}/themes",
    {
      id: "getRunThemes",
      summary: "Group the cases that failed in a run into themes, the largest first",
      query: runQuery,
      reply: runThemesSchema,
    },
    async (c, { query }) => {
      const { runThemes } = await ofRun();
      return runThemes(await setupOf(c), await runOf(c), query.by);
    },
  ),
  route(
    "GET P/runs/{run}/themes/{theme}",
    {
      id: "getRunTheme",
      summary: "Get a theme of a run, with its cases",
      query: runQuery,
      reply: runThemeDetailSchema,
    },
    async (c, { params, query }) => {
      const { runTheme } = await ofRun();
      return runTheme(await setupOf(c), await runOf(c), { ...query, id: params.theme });
    },
  ),
];
