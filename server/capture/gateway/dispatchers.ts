import { Agent, type Dispatcher, ProxyAgent } from "undici";
import { proxyFor } from "../../base/http-client.ts";

// The caller decides how long to wait.
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };
const dispatchers = new Map<string, Dispatcher>();

/** undici is slow to load but the quickest for each call, which suits a server. */
export function dispatcherFor(url: URL): Dispatcher {
  const proxy = proxyFor(url);
  const dispatcher =
    dispatchers.get(proxy) ?? (proxy ? new ProxyAgent({ uri: proxy, ...PATIENT }) : new Agent(PATIENT));
  dispatchers.set(proxy, dispatcher);
  return dispatcher;
}
