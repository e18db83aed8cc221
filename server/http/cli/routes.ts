import { Readable } from "node:stream";
import type { Context } from "hono";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { UserError } from "../../../shared/errors.ts";
import { discardUpload, receiveUpload, refuseLargeUpload } from "../../datasets/import/uploads.ts";
import { route } from "../route.ts";
import { newNameOf } from "../routes/common.ts";
import type { Env } from "../routing.ts";
import { inputIn, inputOfUpload } from "./sent-cases.ts";

const KINDS = {
  reads: "Read what a command of the CLI needs",
  writes: "Store what a command of the CLI has done",
  uploads:
    "Store a file's cases for a command of the CLI. The body is JSON Lines: the input, and then each case",
};

export const releaseOf = (version: string): string => version.split(".", 2).join(".");

function requireSameRelease(version = manifest.version): void {
  if (releaseOf(version) === releaseOf(manifest.version)) return;
  const message = `The server runs Thumbwheel ${manifest.version}, and this command is ${version}. Install ${releaseOf(manifest.version)} here.`;
  throw new UserError(message, "conflict");
}

async function perform(c: Context<Env>, kind: string): Promise<unknown> {
  requireSameRelease(c.req.header("x-thumbwheel-version"));
  const name = `${kind}/${c.req.param("operation")}`;
  const served = (await import("./operations.ts")).SERVED.get(name);
  if (!served) throw new UserError(`This server has no operation ${name}.`, "not_found");
  const place = { db: c.var.db, project: newNameOf(c, "project"), isOperators: false };
  if (kind !== "uploads") return served.perform(place, inputIn(Buffer.from(await c.req.arrayBuffer())));

  refuseLargeUpload("The file", Number(c.req.header("content-length") ?? 0));
  const upload = await receiveUpload(place.project, "The file", c.req.raw.body ?? Readable.from([]));
  try {
    return await served.perform(place, await inputOfUpload(upload.path));
  } finally {
    await discardUpload(upload);
  }
}

/** The other side of `cli/storage/server.ts`. Which key may ask for an operation follows from its kind, and so from its path. */
export const cliRoutes = Object.entries(KINDS).map(([kind, summary]) =>
  route(
    `POST P/cli/${kind}/{operation}`,
    {
      id: `${kind}ForCli`,
      summary,
      description: "Only for the CLI of the same minor release. Its operations may change with any other.",
      body: z.record(z.string(), z.unknown()),
      isUnchecked: true,
      reply: z.object({ value: z.unknown() }),
    },
    async (c) => {
      const value = await perform(c, kind);
      if (!(value instanceof Readable)) return { value };
      const bytes = Readable.toWeb(Readable.from(value, { objectMode: false })) as ReadableStream;
      return c.body(bytes, 200, { "content-type": "application/octet-stream" });
    },
  ),
);
