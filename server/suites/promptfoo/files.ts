import { existsSync } from "node:fs";
import { dirname, extname, relative, resolve, sep } from "node:path";
import { glob } from "tinyglobby";
import { UserError } from "../../../shared/errors.ts";
import { isRecord, mapStrings, textOf } from "../../../shared/values.ts";
import { scriptFile } from "../../base/scripts.ts";
import { readText } from "../../base/text-files.ts";
import { YamlFile } from "../../base/yaml-file.ts";
import { Entry, type Findings } from "../conversion/entry.ts";

/** `{{ env.NAME }}`, with or without `| default("…")`. */
export const ENV_TEMPLATE = /\{\{\s*env\.(\w+)\s*(?:\|\s*default\((["'])(.*?)\2\)\s*)?\}\}/g;

export function isFileUrl(value: unknown): value is `file://${string}` {
  return typeof value === "string" && value.startsWith("file://");
}

export function holdsData(path: string): boolean {
  return [".json", ".yaml", ".yml"].includes(extname(path).toLowerCase());
}

export function holdsCode(path: string): boolean {
  return /\.([cm]?[jt]s|py|rb|go|sh)(:[\w.]+)?$/.test(path);
}

function pointedAt(root: unknown, pointer: string): unknown {
  const keys = pointer.split("/").filter(Boolean);
  return keys.reduce(
    (value: unknown, key) => Object(value)[key.replaceAll("~1", "/").replaceAll("~0", "~")],
    root,
  );
}

/** The files that a config names, which are all relative to it. */
export class ConfigFiles {
  readonly findings: Findings;
  /** The config's own `env`, which comes before the real one. */
  readonly env: Record<string, unknown>;
  readonly #folder: string;
  readonly #suiteFolder: string;

  constructor(config: string, env: unknown, suiteFolder: string, findings: Findings) {
    this.#folder = dirname(config);
    this.#suiteFolder = suiteFolder;
    this.env = isRecord(env) ? env : {};
    this.findings = findings;
  }

  pathOf(name: string): string {
    return resolve(this.#folder, name.replace(/^file:\/\//, ""));
  }

  nameOf(path: string): string {
    return relative(this.#folder, path).replaceAll(sep, "/");
  }

  /** The file of this name, or those that match it as a glob. */
  async matching(name: string): Promise<string[]> {
    const pattern = name.replace(/^file:\/\//, "");
    const paths = existsSync(this.pathOf(name))
      ? [this.pathOf(name)]
      : await glob(pattern, { cwd: this.#folder, absolute: true, expandDirectories: false });
    if (paths.length === 0)
      throw new UserError(`no file matches "${pattern}". Paths are relative to the config`);
    return paths.sort();
  }

  async text(path: string): Promise<string> {
    return this.#withOwnEnv((await readText(path)).replaceAll("\r\n", "\n"));
  }

  async data(path: string): Promise<Entry> {
    return this.entryOf(await YamlFile.read(path), path);
  }

  async entryOf(file: YamlFile, path: string): Promise<Entry> {
    const whole = await this.#dereference(file.value, { root: file.value, path }, []);
    return Entry.ofFile(file, this.findings).with(mapStrings(whole, (text) => this.#withOwnEnv(text)));
  }

  /** The items of a list, where a `file://` item stands for the items in that file. */
  async listed(list: Entry): Promise<Entry[]> {
    const items: Entry[] = [];
    for (const item of list.items()) {
      const { value } = item;
      if (!isFileUrl(value) || !holdsData(value)) items.push(item);
      else
        await item.attempt(async () => {
          for (const path of await this.matching(value)) items.push(...(await this.data(path)).items());
        });
    }
    return items;
  }

  /** A copy in which each `file://` text is replaced by what that file holds. */
  async inlined(value: unknown): Promise<unknown> {
    const contents = new Map<string, unknown>();
    mapStrings(value, (text) => isFileUrl(text) && contents.set(text, undefined));
    for (const name of contents.keys()) {
      if (holdsCode(name))
        throw new UserError(`a value that code gives (${name}) is not supported. Write it out`);
      const path = this.pathOf(name);
      contents.set(name, holdsData(path) ? (await this.data(path)).value : (await this.text(path)).trim());
    }
    return mapStrings(value, (text) => (contents.has(text) ? contents.get(text) : text));
  }

  /** Code as the suite must name it: a file by its path from the suite's folder. */
  script(source: string): string {
    const { file, name } = scriptFile(source) ?? {};
    if (file === undefined) return source;
    const path = relative(this.#suiteFolder, this.pathOf(file)).replaceAll(sep, "/");
    return `file://${path}${name ? `:${name}` : ""}`;
  }

  #withOwnEnv(text: string): string {
    return text.replace(ENV_TEMPLATE, (whole, name: string) => textOf(this.env[name]) || whole);
  }

  /** A `$ref` that leads nowhere in its file is left, as a JSON Schema has its own. */
  async #dereference(
    value: unknown,
    file: { root: unknown; path: string },
    followed: string[],
  ): Promise<unknown> {
    const inner = (item: unknown): Promise<unknown> => this.#dereference(item, file, followed);
    if (Array.isArray(value)) return Promise.all(value.map(inner));
    if (!isRecord(value)) return value;
    const entries = Object.entries(value).map(async ([key, item]) => [key, await inner(item)]);
    const copy = Object.fromEntries(await Promise.all(entries));
    const { $ref, ...beside } = copy;
    if (typeof $ref !== "string" || /^https?:/.test($ref)) return copy;

    const [name = "", pointer = ""] = $ref.replace(/^file:\/\//, "").split("#");
    const path = name ? resolve(dirname(file.path), name) : file.path;
    const reference = `${path}#${pointer}`;
    if ((!name && !pointer) || followed.includes(reference)) return copy;
    const root = name ? (await YamlFile.read(path)).value : file.root;
    const target = await this.#dereference(pointedAt(root, pointer), { root, path }, [
      ...followed,
      reference,
    ]);
    return isRecord(target) ? { ...target, ...beside } : (target ?? copy);
  }
}
