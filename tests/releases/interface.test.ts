import { beforeAll, describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { findPython } from "../../scripts/python.js";
import { releaseOf } from "../../server/http/cli/routes.ts";
import { createWorkspace } from "../support/workspace.ts";
import { brokenNames } from "./breaks.ts";
import { commandNames, pythonNames, typescriptNames } from "./names.ts";
import { operationsSchema } from "./operations.ts";
import { RELEASES } from "./release.ts";
import { brokenFormat, brokenRoutes } from "./schema-breaks.ts";

const today = {};

beforeAll(async () => {
  const workspace = await createWorkspace();
  today.format = (await workspace.run(["schema"])).json;
  today.routes = await (await workspace.serve()).api.get("/api/openapi.json");
  today.operations = operationsSchema();
  today.names = { cli: commandNames(), typescript: typescriptNames(), python: findPython() && pythonNames() };
});

test("this version has been frozen", () => {
  expect(
    RELEASES.map(({ version }) => version),
    "npm run freeze",
  ).toContain(manifest.version);
});

describe.each(RELEASES)("a program written against $version", (release) => {
  test("finds its routes, parameters and fields", () => {
    expect(brokenRoutes(release.json("openapi.json.gz"), today.routes)).toEqual([]);
  });

  test("may write the same suites", () => {
    expect(brokenFormat(release.json("suite.schema.json.gz"), today.format)).toEqual([]);
  });

  // A server refuses the CLI of another minor release.
  if (releaseOf(release.version) === releaseOf(manifest.version))
    test("may send the same operations from its CLI", () => {
      expect(brokenFormat(release.json("operations.schema.json.gz"), today.operations)).toEqual([]);
    });

  test.for(["cli", "typescript", "python"])("finds its names in %s", (part, { skip }) => {
    skip(!today.names[part], "no Python was found");
    expect(brokenNames(release.json("names.json")[part], today.names[part])).toEqual([]);
  });
});

describe("a break that is planted", () => {
  const LOGS = "/api/projects/{project}/logs";
  const parameter = (paths, wanted) => paths[LOGS].get.parameters.find(({ name }) => name === wanted);

  test.each([
    [`POST ${LOGS} is gone`, ({ paths }) => delete paths[LOGS].post],
    ["parameters.q is gone", ({ paths }) => Object.assign(parameter(paths, "q"), { name: "search" })],
    ["parameters.q is now required", ({ paths }) => Object.assign(parameter(paths, "q"), { required: true })],
    ["parameters.source no longer takes runs", ({ paths }) => parameter(paths, "source").schema.enum.pop()],
    ["parameters.limit has a lower maximum", ({ paths }) => parameter(paths, "limit").schema.maximum--],
    ["body.logs[].scores[].reason is now required", (_, { NewScore }) => NewScore.required.push("reason")],
    ["reply 200.items[].passRate is gone", (_, { Run }) => delete Run.properties.passRate],
    ["reply 200.items[].id may now be absent", (_, { Run }) => Run.required.splice(Run.required.indexOf("id"), 1)],
    [
      "reply 200.items[].id may now be null",
      (_, { Run }) => Object.assign(Run.properties.id, { type: ["string", "null"] }),
    ],
  ])("in the API is found: %s", (fault, plant) => {
    const broken = structuredClone(today.routes);
    plant(broken, broken.components.schemas);
    expect(brokenRoutes(today.routes, broken)).toContainEqual(expect.stringContaining(fault));
  });

  test("in an operation of the CLI is found", () => {
    const { "reads/find-run": _, ...properties } = today.operations.properties;
    properties["reads/read-labels"] = { type: "object", required: ["app"] };
    expect(brokenFormat(today.operations, { ...today.operations, properties })).toEqual([
      ".reads/find-run is gone",
      ".reads/read-labels.app is now required",
    ]);
  });

  test("in the suite's format or among the names is found, and an addition is none", () => {
    const { gate, ...others } = today.format.properties;
    const renamed = { ...today.format, properties: { ...others, gates: gate } };
    expect(brokenFormat(today.format, renamed)).toEqual([".gate is gone"]);

    const { "thumbwheel > run > --resume": _, ...names } = today.names.cli;
    const added = {
      "thumbwheel > run > --seed": true,
      "thumbwheel > new": false,
      "thumbwheel > new > --seed": true,
    };
    expect(brokenNames(today.names.cli, { ...names, ...added })).toEqual([
      "thumbwheel > run > --resume is gone",
      "thumbwheel > run > --seed is now required",
    ]);
  });
});
