import { OpenAPIHono } from "@hono/zod-openapi";
import { UserError } from "../../shared/errors.ts";
import { isRecord, type Path } from "../../shared/values.ts";
import { actorOf, type Caller } from "../access/callers.ts";
import type { Gate } from "../access/gate.ts";
import { describeProblem } from "../base/schema-problems.ts";
import type { Gateway } from "../capture/gateway/gateway.ts";
import type { Db } from "../db/types.ts";
import type { JobQueue } from "../jobs/types.ts";
import type { Operator } from "../operator/operator.ts";
import type { Actor } from "../projects/actor.ts";
import { refuseDeepValue } from "./guards/nesting.ts";

export interface Env {
  Variables: Services & { needsSignIn: boolean; caller: Caller; projectInPath: string | undefined };
}

export interface Services {
  db: Db;
  operator: Operator;
  jobs: JobQueue;
  gate: Gate;
  gateway: Gateway;
}

/** Whatever a request says, a `reviewer` in it is whoever sent it. */
function signAs({ sign }: Actor, request: unknown): void {
  if (!sign || !isRecord(request)) return;
  for (const part of [request, ...(Array.isArray(request.reviews) ? request.reviews : [])]) {
    if (isRecord(part) && typeof part.reviewer === "string") part.reviewer = sign(part.reviewer);
  }
}

/** A group of routes. A request that does not fit its schema is refused with the place of the fault. */
export function routes(): OpenAPIHono<Env> {
  return new OpenAPIHono<Env>({
    defaultHook(result, c) {
      if (result.success) {
        refuseDeepValue(result.data);
        return signAs(actorOf(c.var.caller), result.data);
      }
      const problems = result.error.issues
        .slice(0, 5)
        .map(({ path, message }) => ({ path: path as Path, message }));
      throw new UserError(problems.map(describeProblem).join(" "));
    },
  });
}
