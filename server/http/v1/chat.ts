import { type Context, Hono } from "hono";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { isRecord } from "../../../shared/values.ts";
import { findApp, findVersion } from "../../apps/references.ts";
import { markingCalls, VIA_HEADER } from "../../base/loops.ts";
import { suggest } from "../../base/suggest.ts";
import { mayNameApp } from "../../capture/gateway/app-names.ts";
import { UPSTREAM_PREFIX } from "../../capture/gateway/model-name.ts";
import { gatewayProvider } from "../../capture/gateway/provider.ts";
import { findProject } from "../../projects/projects.ts";
import { servedNames } from "../../serving/served-apps.ts";
import type { Env } from "../routing.ts";
import { chatWithApp } from "./chat-app.ts";
import { forwardChat, parseRequest } from "./gateway.ts";
import { projectNameOf } from "./project.ts";

function parsed(text: string): Record<string, unknown> & { model: string } {
  const body = parseRequest(text);
  if (isRecord(body) && typeof body.model === "string" && body.model) return { ...body, model: body.model };
  throw new UserError(
    'The request needs a "model": an app, such as tutor@production, or a model to pass it on to.',
  );
}

/** With nowhere to pass a call on to, its model was most likely meant to be an app. */
async function requireGateway(c: Context<Env>, model: string): Promise<void> {
  if (c.req.header("x-thumbwheel-provider")) return;
  try {
    gatewayProvider(c.var.operator);
  } catch (error) {
    const project = await findProject(c.var.db, projectNameOf(c));
    const names = project ? await servedNames(c.var.db, project.id) : [];
    if (names.length === 0) throw error;
    const hint = suggest(
      model,
      names.map(({ name }) => name),
      "There are",
    );
    throw new UserError(`There is no app "${model}". ${hint} ${messageOf(error)}`, "not_found");
  }
}

export const chatRoutes = new Hono<Env>().post("/v1/chat/completions", async (c) => {
  const { db } = c.var;
  const text = await c.req.text();
  const body = parsed(text);
  const { model } = body;
  if (model.startsWith(UPSTREAM_PREFIX)) return forwardChat(c, text, body);
  const projectName = projectNameOf(c);
  const project = (await mayNameApp(db, projectName, model)) && (await findProject(db, projectName));
  if (project && (await findApp(db, project.id, model))) {
    const version = await findVersion(db, project.id, model);
    return markingCalls(() => chatWithApp(c, project.id, version, { text, body }), c.req.header(VIA_HEADER));
  }
  await requireGateway(c, model);
  return forwardChat(c, text, body);
});
