import type { AppDefinition } from "../../../shared/apps/app.ts";
import type { SuiteDefinition } from "../../../shared/runs/suite.ts";
import { isRecord, mapStrings, type Path } from "../../../shared/values.ts";
import { codeIn } from "../../apps/stored/suite-code.ts";
import { isTypedSecret } from "../../base/environment.ts";
import type { Problem } from "../../base/schema-problems.ts";

// What a definition that came through HTTP may not hold, found without opening or calling anything.

const localFile = (path: Path, remedy: string): Problem => ({
  path,
  message: `this is a local path, and the server reads no files for the browser. ${remedy}`,
});

/** These would be stored and shown to everyone, or hidden and so useless. */
export function typedSecretsIn(definition: unknown): Problem[] {
  const problems: Problem[] = [];
  mapStrings(definition, (text, path) => {
    const key = String(path.at(-1));
    const isCredential = ["headers", "query", "auth"].includes(String(path.at(-2))) || key === "api_key";
    if (!isCredential || path.includes("schema") || !text || !isTypedSecret(key, text)) return;
    const remedy = 'Write ${NAME}, and have NAME listed under "secrets" in thumbwheel.yaml';
    problems.push({
      path,
      message: `a key or password cannot be typed out, as it would be stored. ${remedy}`,
    });
  });
  return problems;
}

/** An OpenAPI document, or the address of one, as opposed to a path. */
function isInlineOrRemote(schema: unknown): boolean {
  return isRecord(schema) || /^\s*(https?:\/\/|\{|\$\{)|\n/i.test(String(schema));
}

function problemsOfApp(app: AppDefinition): Problem[] {
  const code = codeIn(app);
  if (code) {
    const remedy = 'Run this file with "thumbwheel run" instead';
    return [
      { path: [], message: `this app has ${code}, which is code, and code cannot be imported. ${remedy}` },
    ];
  }
  if (!("model" in app)) return "sources" in app ? [localFile(["sources"], "Remove it")] : [];
  const upload = "Remove it, and upload the documents in the editor";
  return [
    ...(app.knowledge ?? []).flatMap(({ source }, index) =>
      ["files", "filestore"]
        .filter((key) => key in source)
        .map((key) => localFile(["knowledge", index, "source", key], upload)),
    ),
    ...(app.apis ?? []).flatMap(({ schema }, index) =>
      isInlineOrRemote(schema)
        ? []
        : localFile(["apis", index, "schema"], "Put the document itself here, or its address"),
    ),
  ];
}

export function unportablePartsOf({ apps, cases, recordings, gate, providers }: SuiteDefinition): Problem[] {
  const under = (start: Path, problems: Problem[]): Problem[] =>
    problems.map(({ path, message }) => ({ path: [...start, ...path], message }));
  const isFile = typeof cases === "string" || "file" in cases;
  const listThem = "List the cases here, or import that file as a dataset and write {dataset: NAME}";
  return [
    ...(isFile ? [localFile(["cases"], listThem)] : []),
    ...apps.flatMap((app, index) => under(["apps", index], [...problemsOfApp(app), ...typedSecretsIn(app)])),
    ...(gate?.baseline?.endsWith(".json") ? [localFile(["gate", "baseline"], "Name a label instead")] : []),
    ...(recordings ? [localFile(["recordings"], "Remove it")] : []),
    ...under(["providers"], typedSecretsIn(providers)),
  ];
}
