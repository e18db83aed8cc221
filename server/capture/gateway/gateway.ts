import type { Db } from "../../db/types.ts";
import type { Operator } from "../../operator/operator.ts";
import { appNameLookup } from "./app-names.ts";
import { Backlog } from "./backlog.ts";
import { sharedBriefly } from "./shared-reads.ts";
import { openUpstream, type Upstream } from "./upstream.ts";

/** What a server keeps to pass model calls on, and to log them. */
export interface Gateway {
  backlog: Backlog;
  mayNameApp: ReturnType<typeof appNameLookup>;
  upstream(asked: string | undefined): Upstream;
}

export function createGateway(db: Db, operator: Operator): Gateway {
  const upstreams = new Map<string | undefined, Upstream>();
  return {
    backlog: new Backlog(db, operator),
    mayNameApp: sharedBriefly(appNameLookup(db)),
    upstream(asked) {
      const upstream = upstreams.get(asked) ?? openUpstream(operator, asked);
      upstreams.set(asked, upstream);
      return upstream;
    },
  };
}
