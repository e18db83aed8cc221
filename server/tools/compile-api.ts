import type { ApiDefinition } from "../../shared/apps/api-tools.ts";
import { UserError } from "../../shared/errors.ts";
import type { DefinitionScope } from "../base/definition-scope.ts";
import type { Environment } from "../base/environment.ts";
import type { Reach } from "../base/reach.ts";
import { suggest } from "../base/suggest.ts";
import { type ApiTool, apiTool, type Handling } from "./api-tool.ts";
import { type Fields, httpUrl, loadDocument } from "./document.ts";
import { fixedValuesOf } from "./fixed-values.ts";
import { documentFor, type Operation, operationsIn } from "./operations.ts";

interface ApiSetup {
  scope: DefinitionScope;
  folder: string;
  environment: Environment;
  reach: Reach;
  writes?: "served" | string[];
}

interface CompiledApi {
  /** Needs no file and no fetch, holds no secret, and compiles to itself. */
  frozen: ApiDefinition;
  tools: ApiTool[];
}

async function documentOf({ schema }: ApiDefinition, { scope, reach, folder }: ApiSetup): Promise<Fields> {
  const isPlace = typeof schema === "string" && !/^\s*\{|\n/.test(schema.trim());
  const source = isPlace ? scope.at("schema").expand(schema) : schema;
  try {
    return await loadDocument(source, reach, folder);
  } catch (error) {
    throw error instanceof UserError ? scope.at("schema").error(error.message) : error;
  }
}

function named(
  operations: Operation[],
  definition: ApiDefinition,
  key: "operations" | "read_only" | "writes",
  scope: DefinitionScope,
): Operation[] | undefined {
  const names = operations.map(({ name }) => name);
  for (const [index, name] of (definition[key] ?? []).entries()) {
    if (names.includes(name)) continue;
    // Past a few dozen, the list of all would bury the nearest.
    const hint = suggest(name, names, "They are").replace(names.length > 40 ? / They are: .*/s : /^$/, "");
    throw scope.at(key, index).error(`"${name}" is not among this API's operations. ${hint}`);
  }
  return definition[key] && operations.filter(({ name }) => definition[key]?.includes(name));
}

function handlingOf({ name, write }: Operation, definition: ApiDefinition, { writes }: ApiSetup): Handling {
  if (!write || definition.read_only?.includes(name)) return "read";
  if (writes === "served") return definition.writes?.includes(name) ? "write" : "refuse";
  return writes?.includes(name) ? "write" : "stand-in";
}

export async function compileApi(definition: ApiDefinition, setup: ApiSetup): Promise<CompiledApi> {
  const { scope, reach, environment } = setup;
  const whole = await documentOf(definition, setup);
  const all = scope.at("schema").attempt(() => operationsIn(whole));
  const chosen = named(all, definition, "operations", scope) ?? all;
  if (chosen.length === 0) throw scope.at("operations").error("this API has no operation to use as a tool");
  named(chosen, definition, "writes", scope);
  const changing = named(chosen, definition, "read_only", scope)?.find(
    ({ write, method }) => write && method !== "POST",
  );
  if (changing)
    throw scope
      .at("read_only")
      .error(`"${changing.name}" is a ${changing.method}, and only a POST can be read-only`);

  const document = documentFor(whole, chosen);
  const address = scope.at("url").expand(definition.url);
  const base = scope.at("url").attempt(() => httpUrl(address));
  scope.at("url").attempt(() => reach.requireHost(base));
  const { fixed, shown, stored } = fixedValuesOf(definition, scope, environment);
  const connection = { document, base, fixed, shown, environment };
  const tools = chosen.map((operation) => {
    try {
      return apiTool(connection, operation, handlingOf(operation, definition, setup));
    } catch (error) {
      throw error instanceof UserError
        ? scope.at("schema").error(`in ${operation.name}, ${error.message}`)
        : error;
    }
  });
  return { tools, frozen: { ...definition, ...stored, schema: document } };
}
