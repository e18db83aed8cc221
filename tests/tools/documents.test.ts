import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { compileApi } from "../../server/tools/compile-api.ts";
import { describeWithReferenceData, referencePath } from "../support/reference-data.ts";
import { ask, choose, POLICY, setupWith, startApi } from "./support.ts";

const FORMATS = {
  date: "2030-01-31",
  "date-time": "2030-01-31T00:00:00Z",
  uuid: "6f1c2a52-93d4-4f0b-8a57-1d2e3f405162",
};

/** Arguments from nothing but the schema that a model is shown: all the parameters, and what a body requires. */
function sample(schema, depth = 0) {
  if (schema.anyOf) return sample(schema.anyOf[0], depth);
  if (schema.enum) return schema.enum[0];
  if (schema.type === "array") return Array(schema.minItems || 1).fill(sample(schema.items, depth));
  if (schema.type === "integer" || schema.type === "number") return schema.minimum ?? 1;
  if (schema.type === "boolean") return true;
  if (schema.type !== "object")
    return FORMATS[schema.format] ?? (schema.format?.startsWith("ur") ? "http://a.example/b" : "a b");
  const wanted = Object.entries(schema.properties ?? {}).filter(
    ([name]) => depth === 0 || schema.required?.includes(name),
  );
  return Object.fromEntries(wanted.map(([name, one]) => [name, sample(one, depth + 1)]));
}

/** Holds a received request to the original document, with none of the product's reading of it. */
function faultsFinder(document) {
  const ajv = new Ajv({
    strict: false,
    validateFormats: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  });
  const plain = JSON.stringify(document, (key, value) => {
    if (key === "nullable" || key === "example" || key === "discriminator") return undefined;
    // Two of Jira's bodies require a property that they do not allow.
    const isAllowed = (name) => value.properties?.[name] || value.additionalProperties !== false;
    const required = value?.required?.filter?.(
      (name) => isAllowed(name) && !value.properties?.[name]?.readOnly,
    );
    return required ? { ...value, required } : value;
  });
  const { components, paths } = JSON.parse(plain);
  ajv.addSchema({ components }, "api");
  const operations = Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => [
      operation.operationId,
      { path, method, ...operation },
    ]),
  );
  const byName = new Map(operations);
  return (name, request) => {
    const { path, method, parameters = [], requestBody } = byName.get(name);
    const url = new URL(request.url, "http://host");
    const given = {
      query: (key) => url.searchParams.has(key),
      header: (key) => key.toLowerCase() in request.headers,
      path: () => true,
    };
    const type = request.headers["content-type"]?.split(";")[0];
    const media = requestBody && (requestBody.content[type] ?? requestBody.content["*/*"]);
    const schema =
      type?.includes("json") && JSON.parse(JSON.stringify(media?.schema ?? {}).replaceAll('"#/', '"api#/'));
    return [
      request.method !== method.toUpperCase() && "method",
      !new RegExp(`^${path.replace(/\{.*?\}/g, "[^/{}]+")}$`).test(url.pathname) && "path",
      ...parameters.map((one) => one.required && !given[one.in](one.name) && one.name),
      ...[...url.searchParams.keys()].map((key) => !parameters.some((one) => one.name === key) && key),
      requestBody && !media && "content type",
      schema && !ajv.validate(schema, JSON.parse(request.body)) && ajv.errorsText(),
    ].filter(Boolean);
  };
}

describeWithReferenceData("real OpenAPI documents", () => {
  test.each([
    ["petstore.yaml", 19, parse],
    ["jira-cloud-v3.full.json", 616, JSON.parse],
  ])(
    "every operation of %s loads, and gives a valid request",
    { timeout: 240_000 },
    async (file, count, read) => {
      const schema = referencePath("openapi", file);
      const faultsOf = faultsFinder(read(readFileSync(schema, "utf8")));
      const api = await startApi();
      const writes = { includes: () => true };
      const { tools, frozen } = await compileApi({ url: api.url, schema }, setupWith({ writes }));

      const faults = [];
      for (const tool of tools) {
        const values = sample(tool.schema());
        const problem = await tool.validate(values);
        await tool.call(values, POLICY);
        const found = [problem ?? [], faultsOf(tool.name, api.requests.at(-1))].flat();
        if (JSON.stringify(tool.schema()).length > 3000) found.push("long schema");
        if (found.length > 0) faults.push(`${tool.name}: ${found.join(", ")}`);
      }
      expect(faults).toEqual([]);
      expect(api.requests).toHaveLength(count);
      expect(JSON.stringify((await compileApi(frozen, setupWith())).frozen)).toBe(JSON.stringify(frozen));
    },
  );

  test("of Jira's 616 operations, a model is offered the few that fit the question", async () => {
    const { url } = await startApi();
    const apis = [{ url, schema: referencePath("openapi", "jira-cloud-v3.full.json") }];
    const { model } = await ask({ apis }, [choose("answer")], { input: "Add a comment to issue OPS-4" });

    const offered = model.requests[0].body.tools.map((tool) => tool.function.name);
    expect(offered).toHaveLength(30);
    expect(offered).toContain("addComment");
  });
});

test("parameters and bodies are written in the style that the document gives", async () => {
  const api = await startApi();
  const query = (name, type, more) => ({ name, in: "query", schema: { type }, ...more });
  const parameters = [
    query("tag", "array"),
    query("ids", "array", { explode: false }),
    query("any", "array", { style: "pipeDelimited" }),
    query("where", "object", { style: "deepObject" }),
    { name: "X-Tenant", in: "header", required: true, schema: { type: "string" } },
  ];
  const requestBody = {
    content: { "application/xml": {}, "application/x-www-form-urlencoded": { schema: { type: "object" } } },
  };
  const schema = { paths: { "/{team}/items/{id}": { put: { parameters, requestBody } } } };
  const setup = setupWith({ writes: ["put_team_items_id"] });
  const [tool] = (await compileApi({ url: api.url, schema, path_params: { team: "red" } }, setup)).tools;
  const values = {
    id: "9007199254740993",
    tag: ["a", "b"],
    ids: [1, 2],
    any: [3, 4],
    where: { n: 5 },
    "X-Tenant": "t",
    body: { say: "x&y" },
  };

  expect(await tool.validate(values)).toBeUndefined();
  expect(await tool.validate({ ...values, team: "blue", "X-Tenant": "a\r\nb" })).toMatch(
    /one line.*team is not a known/,
  );
  await tool.call(values, POLICY);
  expect(api.requests[0]).toMatchObject({
    url: "/red/items/9007199254740993?tag=a&tag=b&ids=1%2C2&any=3%7C4&where%5Bn%5D=5",
    headers: { "x-tenant": "t" },
    body: "say=x%26y",
  });
});

test("a frozen document keeps a path that is a reference, and schemas that are merged or circular", async () => {
  const to = (place) => ({ $ref: `#/components/${place}` });
  const requestBody = { required: true, content: { "application/json": { schema: to("schemas/Dog") } } };
  const schemas = {
    Pet: { required: ["name"], properties: { name: { type: "string" }, friend: to("schemas/Dog") } },
    Dog: {
      allOf: [
        to("schemas/Pet"),
        { properties: { age: { type: "integer", nullable: true, minimum: 0, exclusiveMinimum: true } } },
      ],
    },
    Unused: {},
  };
  const schema = {
    paths: { "/dogs": to("pathItems/Dogs") },
    components: { pathItems: { Dogs: { post: { requestBody } } }, schemas },
  };
  const { frozen } = await compileApi({ url: "http://127.0.0.1", schema }, setupWith());
  const [tool] = (await compileApi(frozen, setupWith())).tools;

  expect(Object.keys(frozen.schema.components.schemas)).toEqual(["Pet", "Dog"]);
  expect(Object.keys(tool.schema().properties.body.properties)).toEqual(["name", "friend", "age"]);
  expect(await tool.validate({ body: { name: "Rex", age: null } })).toBeUndefined();
  expect(await tool.validate({ body: { name: "Rex", age: 0, friend: {} } })).toMatch(
    /body.friend.name is missing.*body.age must be > 0/,
  );
});
