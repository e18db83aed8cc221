import { expect, test } from "vitest";
import { DefinitionScope } from "../../server/base/definition-scope.ts";
import { listedReach } from "../../server/base/reach.ts";
import { crawlSite } from "../../server/knowledge/sources/crawl.ts";
import { siteOf } from "../../server/knowledge/sources/site.ts";
import { UserError } from "../../shared/errors.ts";
import { startSite } from "./support.ts";

const scope = new DefinitionScope({ locate: ({ message }) => new UserError(message) });
const links = (...paths) => paths.map((path) => `<a href="${path}">link</a>`).join(" ");

async function crawl(site, web, hosts = [site.url]) {
  const { documents, skipped } = await crawlSite(
    siteOf({ urls: [site.url], ...web }, scope),
    listedReach(hosts),
  );
  const short = (name) => name.replace(site.url, "");
  return {
    texts: Object.fromEntries(documents.map(({ name, text }) => [short(name), text])),
    skipped: Object.fromEntries(skipped.map(({ name, reason }) => [short(name), reason])),
  };
}

test("a crawl keeps to its origin, depth, exclusions and robots.txt, and reports what it could not read", async () => {
  const other = await startSite({ "/": "Elsewhere" });
  const home = `Home ${links("a#top", "index.html", "/old", "/away", "/gone", "/private", "/blog/1", "logo.png", other.url, "mailto:a@b.c")}`;
  const site = await startSite({
    "/robots.txt": { body: "User-agent: *\nDisallow: /private" },
    "/": home,
    "/index.html": home,
    "/a": `A ${links("/b")}`,
    "/b": `B ${links("/c")}`,
    "/c": "C",
    "/old": { status: 301, headers: { location: "/new.txt" } },
    "/new.txt": {
      headers: { "content-type": "text/plain; charset=latin1" },
      body: Buffer.from("Café", "latin1"),
    },
    "/away": { status: 302, headers: { location: other.url } },
  });
  const web = { excludes: ["/blog/"], auth: { username: "me", password: "pw" }, crawler: { enabled: true } };

  const { texts, skipped } = await crawl(site, web, [site.url, other.url]);

  expect(Object.keys(texts)).toEqual(["/", "/a", "/b", "/new.txt"]);
  expect(texts["/new.txt"]).toBe("Café");
  expect(skipped).toEqual({
    "/away": `redirects to ${other.url}, which is not among "urls"`,
    "/gone": "could not be fetched: HTTP 404",
    "/private": "is forbidden by the site's robots.txt",
  });
  expect(other.requests).toEqual([]);
  expect(site.requests.filter(({ path }) => /private|blog|logo|^\/c/.test(path))).toEqual([]);
  expect(site.requests[0].headers.authorization).toBe(`Basic ${btoa("me:pw")}`);

  expect(Object.keys((await crawl(site, {})).texts)).toEqual(["/"]);
  const bounded = await crawl(site, { crawler: { enabled: true, max_pages: 2 } });
  expect(Object.keys(bounded.texts)).toEqual(["/", "/a"]);
  expect(bounded.skipped).toEqual({ "7 more pages": "went unread, as the crawl reached max_pages, 2" });
});

test("readability keeps the article and drops what surrounds it", async () => {
  const article = "<p>Parcels are sent within two days, and most arrive, tracked, within a week.</p>".repeat(
    8,
  );
  const site = await startSite({
    "/": `<html><head><title>Shipping</title></head><body><div class="sidebar">Subscribe now</div><article>${article}</article><footer>Cookies</footer></body></html>`,
  });
  expect((await crawl(site, {})).texts["/"]).toContain("Subscribe now");
  const text = (await crawl(site, { crawler: { readability: true } })).texts["/"];
  expect(text).toMatch(/^Shipping\n\nParcels/);
  expect(text).not.toMatch(/Subscribe|Cookies/);
});

test("a host that is not listed gets no request, and a site that gives nothing is an error", async () => {
  const site = await startSite({ "/": { status: 401 } });
  await expect(crawl(site, {}, [])).rejects.toThrow("may not send requests");
  expect(site.requests).toEqual([]);
  await expect(crawl(site, {})).rejects.toThrow("HTTP 401");
});
