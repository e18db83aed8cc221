import { CallError } from "../base/calls.ts";
import type { HttpReply, HttpRequest } from "../base/http-client.ts";

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 5;

/** Sends a request and follows its redirects. `allow` throws for an address to which nothing may go. */
export async function sendFollowing(
  first: URL,
  init: HttpRequest,
  allow: (url: URL) => void,
): Promise<HttpReply> {
  const { send } = await import("../base/http-client.ts");
  let [url, request] = [first, init];
  for (let followed = 0; followed <= MOST_REDIRECTS; followed++) {
    allow(url);
    const reply = await send(url.href, request);
    const { location } = reply.headers;
    if (!REDIRECTS.includes(reply.status) || !location || !URL.canParse(location, url)) return reply;
    // A write to an address that has moved was not made, and reading the new one would pass for its success.
    if (reply.status === 301 && !["GET", "HEAD"].includes(request.method)) return reply;
    url = new URL(location, url);
    // Only 307 and 308 promise that the request was not acted on, so only they may have it sent again.
    if (reply.status < 307) request = { ...request, method: "GET", body: undefined };
  }
  throw new CallError(`${first.origin} redirected more than ${MOST_REDIRECTS} times.`);
}
