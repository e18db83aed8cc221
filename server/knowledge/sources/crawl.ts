import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import robotsParser from "robots-parser";
import type { KnowledgeDocument } from "../../../shared/apps/knowledge.ts";
import { messageOf, UserError } from "../../../shared/errors.ts";
import { plural } from "../../../shared/format.ts";
import { MB } from "../../../shared/limits.ts";
import { CallError, withRetries } from "../../base/calls.ts";
import { download } from "../../base/http-client.ts";
import { hashOf } from "../../base/identity.ts";
import type { Reach } from "../../base/reach.ts";
import { chunksOf } from "../../db/queries.ts";
import { type Collection, KNOWLEDGE_LIMITS, lengthOf, pagesOf } from "../collection.ts";
import { documentOf, NoTextError, readDocument, webPage } from "./read-document.ts";
import type { Site } from "./site.ts";

const AGENT = "Thumbwheel";
const AT_ONCE = 4;
const MOST_REDIRECTS = 5;
const MOST_BYTES = 200 * MB;
const MOST_MINUTES = 5;
const PAGE_TIMEOUT_MS = 20_000;
const NEVER_TEXT = /\.(png|jpe?g|gif|webp|svg|ico|css|woff2?|mp[34]|webm|zip|gz|tgz|exe|dmg)$/i;

interface Fetched {
  url: URL;
  type: string;
  bytes: Buffer;
}

interface Visit {
  address: string;
  document?: KnowledgeDocument;
  reason?: string;
  links: URL[];
}

class Crawl {
  readonly #site: Site;
  readonly #reach: Reach;
  readonly #signal: AbortSignal;
  readonly #headers: Record<string, string>;
  readonly #robots = new Map<string, Promise<ReturnType<typeof robotsParser>>>();
  bytes = 0;

  constructor(site: Site, reach: Reach, signal: AbortSignal) {
    this.#site = site;
    this.#reach = reach;
    this.#signal = signal;
    this.#headers = { "user-agent": AGENT, ...site.credentials() };
  }

  isOwn(url: URL): boolean {
    return this.#site.urls.some(({ origin }) => origin === url.origin);
  }

  async #fetch(first: URL): Promise<Fetched> {
    const policy = { signal: this.#signal, timeoutMs: PAGE_TIMEOUT_MS, retries: 1 };
    let url = first;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      this.#reach.requireHost(url);
      const { status, headers, bytes } = await withRetries(policy, async (signal) => {
        const reply = await download(url.href, { method: "GET", headers: this.#headers, signal });
        if (reply.status < 400) return reply;
        throw CallError.fromResponse(`HTTP ${reply.status}`, reply.status, (name) => reply.headers[name]);
      });
      this.bytes += bytes.length;
      if (status < 300) return { url, type: headers["content-type"] ?? "", bytes };
      const next = headers.location && URL.parse(headers.location, url.href);
      if (!next) throw new CallError(`HTTP ${status}`);
      if (!this.isOwn(next)) throw new NoTextError(`redirects to ${next.origin}, which is not among "urls"`);
      if (this.#site.withoutExcluded([next.href]).length === 0)
        throw new NoTextError("redirects to an excluded address");
      next.hash = "";
      url = next;
    }
    throw new NoTextError(`redirects more than ${MOST_REDIRECTS} times`);
  }

  async #isForbidden(url: URL): Promise<boolean> {
    const address = new URL("/robots.txt", url);
    const rules =
      this.#robots.get(url.origin) ??
      this.#fetch(address)
        .then(({ bytes }) => String(bytes))
        .catch(() => "")
        .then((text) => robotsParser(address.href, text));
    this.#robots.set(url.origin, rules);
    return (await rules).isDisallowed(url.href, AGENT) ?? false;
  }

  /** robots.txt holds for the links that are followed, and not for an address that the user named. */
  async visit(address: string, isNamed: boolean): Promise<Visit> {
    let links: URL[] = [];
    try {
      if (!isNamed && (await this.#isForbidden(new URL(address))))
        throw new NoTextError("is forbidden by the site's robots.txt");
      const { url, type, bytes } = await this.#fetch(new URL(address));
      const charset = /charset="?([\w-]+)/i.exec(type)?.[1];
      if (/html/i.test(type)) {
        const page = await webPage.run({
          address: url.href,
          bytes,
          charset,
          readability: this.#site.readability,
        });
        links = page.links.map((link) => new URL(link));
        return { address, links, document: documentOf(url.href, page.text) };
      }
      const encoding = /^text\//i.test(type) && charset && normalizeEncoding(charset);
      const document = encoding
        ? documentOf(url.href, legacyHookDecode(bytes, encoding))
        : await readDocument(url.href, bytes);
      return { address, links, document };
    } catch (error) {
      if (error instanceof NoTextError) return { address, links, reason: error.message };
      if (error instanceof UserError) throw error;
      const cause = this.#signal.aborted ? "time ran out" : messageOf(error).replace(/\.( Raise .*)?$/, "");
      return { address, links, reason: `could not be fetched: ${cause}` };
    }
  }
}

/** Fetches the nearest pages first. What a bound leaves out is listed with the skipped. */
export async function crawlSite(site: Site, reach: Reach, stop?: AbortSignal): Promise<Collection> {
  for (const url of site.urls) reach.requireHost(url);
  const timeUp = AbortSignal.timeout(MOST_MINUTES * 60_000);
  const crawl = new Crawl(site, reach, stop ? AbortSignal.any([stop, timeUp]) : timeUp);
  const { documents, skipped }: Collection = { documents: [], skipped: [] };
  const known = new Set(site.urls.map(String));
  const texts = new Set<string>();
  let [visited, characters, isFull] = [0, 0, false];

  const boundReached = (): string | false =>
    (visited >= site.mostPages && `max_pages, ${site.mostPages}`) ||
    (isFull && "its limit of text") ||
    (crawl.bytes > MOST_BYTES && `its limit of ${MOST_BYTES / MB} MB`) ||
    (timeUp.aborted && `its limit of ${MOST_MINUTES} minutes`);

  function keep(document: KnowledgeDocument): void {
    // One page often has several addresses, such as / and /index.html.
    const text = hashOf(pagesOf(document));
    if (texts.has(text) || documents.some(({ name }) => name === document.name)) return;
    texts.add(text);
    characters += lengthOf(document);
    isFull = characters > KNOWLEDGE_LIMITS.characters;
    if (isFull) skipped.push({ name: document.name, reason: "is past the limit of text" });
    else documents.push(document);
  }

  function unseen(links: URL[]): string[] {
    const own = links.filter((link) => crawl.isOwn(link) && !NEVER_TEXT.test(link.pathname));
    const addresses = new Set(own.map(({ origin, pathname, search }) => origin + pathname + search));
    const fresh = site.withoutExcluded([...addresses].filter((address) => !known.has(address)));
    for (const address of fresh) known.add(address);
    return fresh;
  }

  let level = [...known];
  for (let depth = 0; level.length > 0; depth++) {
    const next: string[][] = [];
    for (const batch of chunksOf(level.slice(0, site.mostPages - visited), AT_ONCE)) {
      if (boundReached()) break;
      const visits = await Promise.all(batch.map((address) => crawl.visit(address, depth === 0)));
      stop?.throwIfAborted();
      visited += visits.length;
      for (const { address, document, reason = "", links } of visits) {
        if (document) keep(document);
        else skipped.push({ name: address, reason });
        if (depth < site.depth) next.push(unseen(links));
      }
    }
    level = next.flat();
  }

  if (documents.length === 0) throw new UserError(`${skipped[0]?.name} ${skipped[0]?.reason}`);
  if (known.size > visited) {
    const name = plural(known.size - visited, "more page");
    skipped.unshift({ name, reason: `went unread, as the crawl reached ${boundReached()}` });
  }
  return { documents: documents.sort((a, b) => (a.name < b.name ? -1 : 1)), skipped };
}
