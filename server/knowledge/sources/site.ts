import type { WebSource } from "../../../shared/apps/knowledge.ts";
import { UserError } from "../../../shared/errors.ts";
import type { DefinitionScope } from "../../base/definition-scope.ts";
import { HIDDEN } from "../../base/environment.ts";
import { hashOf } from "../../base/identity.ts";
import { withinTime } from "../../base/time-limit.ts";

const DEFAULT_DEPTH = 2;
const DEFAULT_PAGES = 100;

/** A `web` source, ready to be crawled. */
export interface Site {
  /** Versions that would crawl alike have the same key, and share one crawl. */
  key: string;
  urls: URL[];
  depth: number;
  mostPages: number;
  readability: boolean;
  withoutExcluded(addresses: string[]): string[];
  /** Read only for a crawl, as a stored one answers without the password. */
  credentials(): Record<string, string>;
}

export function addressAt(scope: DefinitionScope, typed: string): URL {
  const url = URL.parse(scope.expand(typed).trim());
  if (!url || !/^https?:$/.test(url.protocol)) throw scope.error("expected an http:// or https:// address");
  if (url.username || url.password) throw scope.error("leave the user name and password out of the address");
  url.hash = "";
  return url;
}

export function siteOf(
  { urls: typed, excludes = [], auth, crawler }: WebSource,
  scope: DefinitionScope,
): Site {
  const urls = typed.map((url, index) => addressAt(scope.at("urls", index), url));
  const patterns = excludes.filter(Boolean).map((pattern, index) => {
    try {
      return new RegExp(pattern);
    } catch {
      throw scope.at("excludes", index).error('expected a regular expression, such as "/blog/" or "\\.pdf$"');
    }
  });
  const settings = {
    depth: crawler?.enabled ? crawler.max_depth || DEFAULT_DEPTH : 0,
    mostPages: crawler?.max_pages || Math.max(DEFAULT_PAGES, urls.length),
    readability: crawler?.readability ?? false,
  };
  return {
    key: hashOf([urls.map(String), excludes, auth?.username || null, settings]),
    urls,
    ...settings,
    withoutExcluded(addresses) {
      if (patterns.length === 0) return addresses;
      const work = (): string[] => addresses.filter((address) => !patterns.some((one) => one.test(address)));
      const fault = 'a pattern of "excludes" took too long. Avoid a repeat within a repeat, as in (a+)+';
      return withinTime(2000, work, () => new UserError(fault));
    },
    credentials(): Record<string, string> {
      if (!auth?.username && !auth?.password) return {};
      if (auth.password === HIDDEN)
        throw new UserError("a password that is typed out is not stored. Write it as ${NAME}");
      const username = scope.at("auth", "username").expand(auth.username ?? "");
      const password = scope.at("auth", "password").expand(auth.password ?? "", { secret: true });
      return { authorization: `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}` };
    },
  };
}
