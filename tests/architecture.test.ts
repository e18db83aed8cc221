import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, posix } from "node:path";
import { globSync } from "tinyglobby";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/tools.js";

/** A folder of server/ imports only those before it. */
const LAYERS = [
  "base",
  "db",
  "projects",
  "models",
  "operator",
  "jobs",
  "datasets",
  "knowledge",
  "tools",
  "apps",
  "logs",
  "capture",
  "checks",
  "suites",
  "runs",
  "review",
  "feedback",
  "analysis",
  "serving",
  "live",
  "themes",
  "reports",
  "upkeep",
  "example",
  "access",
  "http",
  "cli",
];

const WEB_LAYERS = ["api", "ui", "features", "pages"];

const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

function importsIn(file, source) {
  const found = [];
  const add = (specifier, typeOnly) => {
    if (specifier && ts.isStringLiteralLike(specifier)) found.push({ specifier: specifier.text, typeOnly });
  };
  const visit = (node) => {
    if (ts.isImportDeclaration(node)) add(node.moduleSpecifier, node.importClause?.isTypeOnly);
    if (ts.isExportDeclaration(node)) add(node.moduleSpecifier, node.isTypeOnly);
    if (ts.isImportTypeNode(node)) add(node.argument.literal, true);
    if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword)
      add(node.arguments[0]);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, source, ts.ScriptTarget.Latest));
  return found;
}

function ruleBrokenByPackage(file, { specifier, typeOnly }) {
  if (isBuiltin(specifier)) return /^(shared|web)\//.test(file) && "this code also runs in the browser";
  const [name] = specifier.match(/^(@[^/]+\/)?[^/]+/);
  if (name === "openai" && !file.startsWith("server/models/")) return "only server/models imports openai";
  // The build takes these few functions in, which spares users the hundreds of packages behind them.
  const isShipped = /^(server|shared)\//.test(file) && !typeOnly && !name.startsWith("@stdlib/");
  return isShipped && !(name in dependencies) && "it is not among the dependencies in package.json";
}

function ruleBrokenByFile(file, { specifier, typeOnly }) {
  const [area, layer] = file.split("/");
  const [targetArea, targetLayer] = posix.join(file, "..", specifier).split("/");
  if (targetArea === "shared" || targetArea === "package.json") return false;
  if (area === "server" && targetArea === "server") {
    return LAYERS.indexOf(targetLayer) > LAYERS.indexOf(layer) && `${targetLayer} comes after ${layer}`;
  }
  if (area === "web" && targetArea === "web" && WEB_LAYERS.includes(layer)) {
    const isLater = WEB_LAYERS.indexOf(targetLayer) > WEB_LAYERS.indexOf(layer);
    return isLater && `${targetLayer} comes after ${layer}`;
  }
  const isApiType =
    ["web", "sdk"].includes(area) && targetArea === "server" && targetLayer === "http" && typeOnly;
  return area !== targetArea && !isApiType && `${area} may not import this from ${targetArea}`;
}

function violationsIn(file, source) {
  return importsIn(file, source).flatMap((found) => {
    const rule = found.specifier.startsWith(".")
      ? ruleBrokenByFile(file, found)
      : ruleBrokenByPackage(file, found);
    return rule ? [`${file} imports ${found.specifier}: ${rule}`] : [];
  });
}

const files = globSync("{server,shared,web,sdk}/**/*.{ts,tsx}", { cwd: ROOT, ignore: "**/node_modules" });

test("every import points the right way", () => {
  expect(files).toContain("server/cli/main.ts");
  expect(files.flatMap((file) => violationsIn(file, readFileSync(join(ROOT, file), "utf8")))).toEqual([]);
});

test("every file of the server is in a known folder", () => {
  expect(files.filter((file) => file.startsWith("server/") && !LAYERS.includes(file.split("/")[1]))).toEqual(
    [],
  );
});

test.each([
  ["server/db/a.ts", 'import type { Run } from "../runs/runs.ts";'],
  ["server/db/a.ts", 'const load = () => import("../cli/main.ts");'],
  ["server/runs/a.ts", 'import OpenAI from "openai/index";'],
  ["server/runs/a.ts", 'import clsx from "clsx";'],
  ["shared/a.ts", 'export { open } from "../server/db/open.ts";'],
  ["shared/a.ts", 'import { readFile } from "node:fs";'],
  ["web/ui/a.ts", 'import { Grid } from "../features/grid/grid.tsx";'],
  ["web/a.ts", 'import { api } from "../server/http/api.ts";'],
  ["web/a.ts", 'import type { Db } from "../server/db/types.ts";'],
])("the rules refuse %s with %s", (file, source) => {
  expect(violationsIn(file, source)).toHaveLength(1);
});
