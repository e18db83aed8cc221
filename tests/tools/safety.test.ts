import { describe, expect, test } from "vitest";
import { listedReach } from "../../server/base/reach.ts";
import { ask, calling, compile, NOTES, startApi } from "./support.ts";

const appAt = ({ url }, api) => ({ apis: [{ url, schema: NOTES, ...api }] });
const ADD = calling("addNote", { body: { text: "Hi" } });
const EVERY_KIND = [ADD, calling("deleteNote", { id: "1" }), calling("searchNotes", { body: {} })];

describe("a write", () => {
  test("is answered with a stand-in by default, even where the definition lists it", async () => {
    const api = await startApi();
    const { calls, model } = await ask(
      appAt(api, { writes: ["addNote"], read_only: ["searchNotes"] }),
      EVERY_KIND,
    );

    expect(api.lines()).toEqual(["POST /notes/search"]);
    expect(calls.map(({ attributes }) => [attributes.sent, attributes.status])).toEqual([
      [false, 201],
      [false, 204],
      [true, 200],
    ]);
    expect(calls[0].attributes.request).toEqual({
      method: "POST",
      url: `${api.url}/notes`,
      body: { text: "Hi" },
    });
    expect(model.requests[1].prompt).toBe('{"id":7,"text":"Hi"}');
  });

  test("is sent where the suite names it", async () => {
    const api = await startApi();
    await ask(appAt(api, { writes: ["addNote"] }), EVERY_KIND, { writes: ["deleteNote"] });
    expect(api.lines()).toEqual(["DELETE /notes/1"]);
  });

  test("is sent by a served app that lists it, and any other is refused rather than faked", async () => {
    const api = await startApi();
    const { calls, model } = await ask(appAt(api, { writes: ["addNote"] }), EVERY_KIND, { writes: "served" });

    expect(api.requests).toMatchObject([
      { url: "/notes", body: '{"text":"Hi"}', headers: { "content-type": "application/json" } },
    ]);
    expect(calls[1]).toMatchObject({
      error: '"writes" does not list deleteNote.',
      attributes: { sent: false },
    });
    expect(model.requests[2].prompt).toContain("Nothing was changed");
  });

  test.each([{ status: 503 }, { status: 429 }, { drop: true }])(
    "is sent once after %o, though the model asks again",
    async (reply) => {
      const api = await startApi(() => reply);
      const { calls } = await ask(appAt(api), [ADD, ADD], { writes: ["addNote"] });
      expect(api.requests).toHaveLength(1);
      expect(calls).toMatchObject([{ error: expect.stringMatching(/HTTP|may have been made/) }]);
    },
  );
});

test("a read is tried again, and a lasting refusal goes to the model", async () => {
  const api = await startApi((_, index) => ({ status: index === 0 ? 503 : 404, body: { message: "Gone" } }));
  const { model } = await ask(appAt(api), [calling("getNote", { id: "1" })]);
  expect(api.requests).toHaveLength(2);
  expect(model.requests[1].prompt).toBe('Failed with HTTP 404. {"message":"Gone"}');
});

test("a redirect is followed within the origin, and nowhere else", async () => {
  const other = await startApi();
  const places = { "/notes/1": "/notes/2", "/notes/2": `${other.url}/notes/3`, "/notes": "/notes/9" };
  const api = await startApi(({ url }) =>
    places[url] ? { status: 302, headers: { location: places[url] } } : {},
  );
  const { error } = await ask(appAt(api), [ADD, calling("getNote", { id: "1" })], { writes: ["addNote"] });

  expect(api.lines()).toEqual(["POST /notes", "GET /notes/9", "GET /notes/1", "GET /notes/2"]);
  expect(other.requests).toEqual([]);
  expect(error).toContain(`redirected to ${other.url}`);
});

test("a write whose address has moved fails, as reading the new one would pass for success", async () => {
  const api = await startApi(({ url }) =>
    url.endsWith("/") ? { body: { id: 1 } } : { status: 301, headers: { location: `${url}/` } },
  );
  const asked = ["deleteNote", "getNote"].map((name) => calling(name, { id: "1" }));
  const { calls } = await ask(appAt(api), asked, { writes: ["deleteNote"] });

  expect(calls.map(({ error }) => error)).toEqual(["The API answered HTTP 301.", undefined]);
  expect(api.lines()).toEqual(["DELETE /notes/1", "GET /notes/1", "GET /notes/1/"]);
});

test("a path parameter stays in its place", async () => {
  const api = await startApi();
  const app = appAt({ url: `${api.url}/v1/` });
  for (const id of ["..", ".", "", "../admin", "a\\..\\b", "%2e%2e", "..;x"]) {
    const { calls } = await ask(app, Array(2).fill(calling("getNote", { id })));
    expect(calls[0].error, id).toContain("id must name one item");
  }
  await ask(app, [calling("getNote", { id: "a/b?c#d" })]);
  expect(api.lines()).toEqual(["GET /v1/notes/a%2Fb%3Fc%23d"]);
});

test("secrets reach the API, and no prompt, step or version, though the API echoes them", async () => {
  const api = await startApi(({ url, headers }) => ({
    body: { url, tokens: [headers.authorization, headers["x-token"].slice(7)] },
  }));
  const fixed = {
    headers: { Authorization: "Bearer ${LOGIN}", "X-Token": "Bearer typed-SESAME" },
    query: { api_key: "${PASS}", projectKey: "PLATFORM" },
  };
  const env = { LOGIN: "header-SESAME", PASS: "query/SESAME+" };
  const { app, steps, model } = await ask(appAt(api, fixed), [calling("listNotes", { q: "x" })], { env });

  expect(api.requests[0]).toMatchObject({
    url: "/notes?q=x&api_key=query%2FSESAME%2B&projectKey=PLATFORM",
    headers: { authorization: "Bearer header-SESAME" },
  });
  expect(JSON.stringify([app.definition, steps, model.requests])).not.toContain("SESAME");
  expect(JSON.stringify(model.requests[0].body)).not.toContain("api_key");
  expect(app.definition.apis[0]).toMatchObject({
    headers: { Authorization: "Bearer ${LOGIN}" },
    query: fixed.query,
  });
  await expect(compile(app.definition, { env })).rejects.toThrow("typed out, and so was not stored");
});

describe("a version", () => {
  test("holds only the chosen operations, and compiles to itself with no file or fetch", async () => {
    const host = await startApi(() => ({ body: NOTES }));
    const api = {
      url: "${NOTES_URL}",
      schema: "${NOTES_URL}/openapi.json",
      operations: ["getNote"],
      headers: { "X-Token": "${TOKEN:-a-default-token}" },
    };
    const options = { env: { NOTES_URL: host.url }, reach: listedReach([host.url]) };
    const { definition } = await compile({ apis: [api] }, options);

    const { parameters, get } = NOTES.paths["/notes/{id}"];
    const schema = {
      openapi: "3.0.3",
      info: { title: "Notes" },
      paths: { "/notes/{id}": { parameters, get } },
    };
    expect(definition.apis).toEqual([{ ...api, schema }]);
    expect((await compile(definition, { ...options, writes: "served" })).definition).toEqual(definition);
    expect(host.lines()).toEqual(["GET /openapi.json"]);
  });

  test("from the browser reaches only listed hosts, and no file", async () => {
    const unlisted = await startApi(() => ({ body: NOTES }));
    const listed = await startApi(() => ({ status: 302, headers: { location: unlisted.url } }));
    const made = (api) => compile(appAt(listed, api), { reach: listedReach([listed.url]) });

    for (const api of [{ url: unlisted.url }, { schema: unlisted.url }, { schema: listed.url }])
      await expect(made(api)).rejects.toThrow(`may not send requests to ${unlisted.url}`);
    await expect(made({ schema: "package.json" })).rejects.toThrow("reads no local files");
    const outside = { paths: { "/a": { get: { parameters: [{ $ref: `${unlisted.url}#/a` }] } } } };
    await expect(made({ schema: outside })).rejects.toThrow(/in get_a, \$ref .* is not followed/);
    expect(unlisted.requests).toEqual([]);
  });

  test.each([
    [{ operations: ["getnotes"] }, 'Did you mean "getNote"?'],
    [{ operations: [] }, "no operation"],
    [{ operations: ["getNote"], writes: ["addNote"] }, '"addNote" is not among'],
    [{ read_only: ["deleteNote"] }, "only a POST can be read-only"],
    [{ url: "notes.example" }, "starts with http://"],
    [{ url: "http://me:pass@127.0.0.1" }, "name and password"],
    [{ schema: { swagger: "2.0", paths: {} } }, "Swagger 2"],
    [{ schema: "<html>\n</html>" }, 'no "paths"'],
    [{ schema: "missing.yaml" }, "there is no such file"],
  ])("with %j is refused", async (api, message) => {
    await expect(compile(appAt({ url: "http://127.0.0.1" }, api))).rejects.toThrow(message);
  });
});
