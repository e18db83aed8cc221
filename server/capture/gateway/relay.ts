import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { messageOf } from "../../../shared/errors.ts";
import { faultOf } from "../../base/http-client.ts";
import { onwardTrail, VIA_HEADER } from "../../base/loops.ts";
import { hide, SecretFilter } from "./secrets.ts";
import type { ModelApi, Upstream } from "./upstream.ts";

export interface Call {
  upstream: Upstream;
  api: ModelApi;
  body: string;
  headers: IncomingHttpHeaders;
  /** Added to the provider's. */
  replyHeaders: Record<string, string>;
}

/** Is shown the reply after the caller has been sent it. */
export interface Listener {
  start(status: number, contentType: string): void;
  data(chunk: Buffer): void;
}

export interface Outcome {
  /** Why the caller did not get a whole reply. */
  fault?: string;
  /** The caller is still waiting, and has been sent nothing. */
  isUnanswered?: boolean;
}

/** A list of what may pass, as a caller's credentials could be in a header of any name. */
const CALLERS_HEADERS = [
  "accept",
  "anthropic-beta",
  "http-referer",
  "idempotency-key",
  "openai-beta",
  "traceparent",
  "tracestate",
  "user-agent",
  "x-client-request-id",
  "x-title",
];

/** These describe the provider's connection or its site, and would be untrue of this server's. */
const PROVIDERS_OWN =
  /^(connection|keep-alive|transfer-encoding|content-length|trailer|upgrade|location|set-cookie|alt-svc|strict-transport-security|(proxy|access-control|x-thumbwheel)-.*)$/;

const CALLER_LEFT = "The caller disconnected before the reply ended.";

function headersFor({ upstream: { provider }, headers }: Call): Record<string, string> {
  const sent: Record<string, string> = { "content-type": "application/json" };
  for (const name of CALLERS_HEADERS) if (headers[name]) sent[name] = String(headers[name]);
  if (provider.apiKey) sent.authorization = `Bearer ${provider.apiKey}`;
  for (const [name, value] of Object.entries(provider.headers)) sent[name.toLowerCase()] = value;
  // A compressed reply could be neither logged nor searched for the key.
  sent["accept-encoding"] = "identity";
  sent[VIA_HEADER] = onwardTrail(headers[VIA_HEADER]?.toString());
  return sent;
}

function headersFrom(headers: IncomingHttpHeaders, secrets: string[]): OutgoingHttpHeaders {
  const passed: OutgoingHttpHeaders = {};
  for (const [name, value] of Object.entries(headers)) {
    if (!PROVIDERS_OWN.test(name)) passed[name] = hide(String(value), secrets);
  }
  // Otherwise nginx, in front of this server, would gather a stream into blocks.
  passed["x-accel-buffering"] = "no";
  passed["x-content-type-options"] = "nosniff";
  return passed;
}

/** Sends a call to its provider, and writes the reply to the caller as it comes, no faster than it is read. */
export function relay(call: Call, caller: ServerResponse, listener?: Listener): Promise<Outcome> {
  const { urls, secrets, dispatcher } = call.upstream;
  const url = urls[call.api];
  const filter = new SecretFilter(secrets);

  return new Promise((resolve) => {
    if (caller.destroyed) return resolve({ fault: CALLER_LEFT });
    let cancel: (() => void) | undefined;
    caller.once("close", () => {
      if (caller.writableEnded) return;
      resolve({ fault: CALLER_LEFT });
      cancel?.();
    });

    const { origin, pathname, search } = url;
    dispatcher.dispatch(
      { origin, path: pathname + search, method: "POST", headers: headersFor(call), body: call.body },
      {
        onRequestStart(request) {
          cancel = () => request.abort(new Error(CALLER_LEFT));
          if (caller.destroyed) cancel();
          caller.on("drain", () => request.resume());
        },
        onResponseStart(request, status, headers) {
          if (status < 200) return;
          if ((headers["content-encoding"] ?? "identity") !== "identity") {
            return request.abort(new Error("it compressed its reply, though it was asked not to"));
          }
          const contentType = String(headers["content-type"] ?? "");
          caller.writeHead(status, Object.assign(headersFrom(headers, secrets), call.replyHeaders));
          if (contentType.includes("event-stream")) caller.flushHeaders();
          listener?.start(status, contentType);
        },
        onResponseData(request, chunk) {
          const shown = filter.pass(chunk);
          if (!caller.write(shown)) request.pause();
          listener?.data(shown);
        },
        onResponseEnd() {
          const rest = filter.rest();
          caller.end(rest);
          listener?.data(rest);
          resolve({});
        },
        onResponseError(_request, error) {
          if (!caller.headersSent) {
            return resolve({ fault: hide(faultOf(error, url).message, secrets), isUnanswered: true });
          }
          // With no proper end, the caller sees the break as it would have without the gateway.
          caller.socket?.destroySoon();
          resolve({ fault: `The provider's reply broke off: ${hide(messageOf(error), secrets)}.` });
        },
      },
    );
  });
}
