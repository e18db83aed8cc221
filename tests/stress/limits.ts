import { createWriteStream, rmSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { complaintsOf, megabytes, P, withSite } from "./site.ts";
import { TRIALS } from "./trials.ts";

const MEMORY_CAP_MB = 1000;
/** In processor time, so that a busy machine makes no fault. The clock only ends what hangs. */
const SECONDS_CAP = { refused: 30, accepted: 600 };
const CLOCK_CAP_MS = 30 * 60_000;

/** Takes a reply that comes before the whole body is sent, as `fetch` does not. */
function send(url, body, headers) {
  return new Promise((resolve, reject) => {
    const options = {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      agent: false,
    };
    const outgoing = request(url, options, (reply) => {
      text(reply)
        .then((said) => resolve({ status: reply.statusCode, said }), reject)
        .finally(() => outgoing.destroy());
    }).on("error", reject);
    if (body.next) Readable.from(body).pipe(outgoing);
    else outgoing.end(body);
  });
}

/** The ways in. Each gives the `refusal`, if any, and throws on any other end. */
function clientOf(site, server, dataset) {
  async function post(path, body, headers) {
    const { status, said } = await send(server.url + path, body, { connection: "keep-alive", ...headers });
    if (status >= 500) throw new Error(`it gave ${status}`);
    if (status >= 400) return { refusal: said };
    const reply = JSON.parse(said);
    return { reply, refusal: reply.rejected?.[0]?.error };
  }
  return {
    post,
    async importCases(name, content) {
      const uploaded = await post(`${P}/uploads?name=${name}`, content);
      if (uploaded.refusal) return uploaded;
      const path = `${P}/uploads/${uploaded.reply.id}`;
      const imported = await post(`${path}/import`, JSON.stringify({ dataset }));
      await server.api.delete(path);
      return imported;
    },
    async importFile(noun, name, content) {
      await pipeline(content, createWriteStream(join(site.folder, name)));
      const started = site.start(["import", noun, name, ...(noun === "cases" ? ["--dataset", dataset] : [])]);
      const { status, stderr } = await started.finished;
      rmSync(join(site.folder, name));
      if (status !== 0 && status !== 2) throw new Error(`the command died: ${stderr.slice(-300)}`);
      return { refusal: status === 2 ? stderr : undefined, usage: await started.usage };
    },
  };
}

/** Tries each limit from both sides. A peak is that of the server so far, which is new for each limit. */
export function limits({ only, ...options }) {
  return withSite(options, async (site) => {
    await site.seed(1);
    const [notes, faults] = [[], []];
    for (const [limit, trials] of Object.entries(TRIALS)) {
      let server;
      for (const [what, attempt, expected] of trials) {
        const name = `${limit}: ${what}`;
        if (!new RegExp(only).test(name)) continue;
        server ??= await site.serve();
        const cap = setTimeout(site.killAll, CLOCK_CAP_MS);
        try {
          const before = await server.usage();
          const { refusal, usage } = await attempt(
            clientOf(site, server, `trial ${notes.length + faults.length}`),
          );
          const after = usage ?? (await server.usage());
          const [seconds, peak] = [after.seconds - (usage ? 0 : before.seconds), megabytes(after.peak)];
          const outcome = refusal ? "refused" : "accepted";
          console.error(`  ${name}: ${outcome}, ${seconds.toFixed(1)} s of processor, ${peak} MB`);
          notes.push(name);
          if (expected ? !expected.test(refusal) : refusal)
            faults.push(`${name}: ${refusal?.slice(0, 300) ?? outcome}`);
          if (seconds > SECONDS_CAP[outcome] || peak > MEMORY_CAP_MB) throw new Error("it is past a cap");
        } catch (error) {
          faults.push(`${name}: ${error.message}`, ...complaintsOf(server));
          await server.kill("SIGKILL");
          server = undefined;
        }
        clearTimeout(cap);
      }
      await server?.kill("SIGKILL");
    }
    return { notes: [`${notes.length} trials`], faults };
  });
}
