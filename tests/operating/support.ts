import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { cleanUp } from "../support/cleanup.ts";

export const LOGS = "/api/projects/default/logs";

/** The value of one series, or undefined. */
export async function metricOf(url, series, headers) {
  const lines = (await (await fetch(`${url}/metrics`, { headers })).text()).split("\n");
  const line = lines.find((one) => one.startsWith(`${series} `));
  return line && Number(line.slice(series.length));
}

/** Sends a POST's headers, and leaves its body to the test. `reply` gives the status, headers and JSON. */
export function beginPost(url, path, headers) {
  const options = {
    method: "POST",
    agent: false,
    headers: { "content-type": "application/json", ...headers },
  };
  const sending = request(url + path, options).on("error", () => {});
  sending.flushHeaders();
  cleanUp(() => sending.destroy());
  const reply = once(sending, "response").then(
    async ([one]) => ({ status: one.statusCode, headers: one.headers, body: JSON.parse(await text(one)) }),
    (error) => ({ error }),
  );
  return { sending, reply };
}

/** Makes every write of a log wait, as another process's long transaction would. Gives the function that ends it. */
export async function blockWrites({ databaseLocation }) {
  if (!databaseLocation.startsWith("postgres")) {
    const { default: Database } = await import("better-sqlite3");
    const other = new Database(databaseLocation).exec("begin immediate");
    cleanUp(() => other.close());
    return () => other.close();
  }
  const { Client } = await import("pg");
  const other = new Client(databaseLocation).on("error", () => {});
  await other.connect();
  await other.query("begin; lock table logs in share mode");
  cleanUp(() => other.end());
  return () => other.end();
}
