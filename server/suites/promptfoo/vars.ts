import { extname } from "node:path";
import { UserError } from "../../../shared/errors.ts";
import { formatCount } from "../../../shared/format.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { textOf } from "../../../shared/values.ts";
import { hashOf } from "../../base/identity.ts";
import type { Variables } from "../../base/template.ts";
import { flatMapInOrder } from "../conversion/entry.ts";
import { type ConfigFiles, holdsCode, isFileUrl } from "./files.ts";
import { namesIn, render } from "./templates.ts";
import type { Test } from "./tests.ts";

/** One combination of a test's variables, which becomes one case. */
export interface Combination {
  id: string;
  test: Test;
  vars: Variables;
}

/** One value of a variable. A file is known by its name, so that an edit to it keeps its case. */
interface Choice {
  identity: unknown;
  value: unknown;
}

const ID_LENGTH = 12;
const MEDIA = /\.(pdf|png|jpe?g|gif|webp|svg|bmp|mp[34]|wav|ogg|webm|mov)$/i;
/** How many times over a variable may name one that names another. */
const DEEPEST_REFERENCE = 5;

async function contentOf(path: string, files: ConfigFiles): Promise<string> {
  if (MEDIA.test(path))
    throw new UserError(
      `a variable cannot hold a ${extname(path)} file. A suite takes it under "attachments"`,
    );
  return /\.ya?ml$/.test(path)
    ? JSON.stringify((await files.data(path)).value)
    : (await files.text(path)).trim();
}

async function choicesOf(value: unknown, files: ConfigFiles, expands: boolean): Promise<Choice[]> {
  if (expands && Array.isArray(value) && typeof value[0] === "string")
    return flatMapInOrder(value, (item) => choicesOf(item, files, false));
  if (typeof value !== "string") return [{ identity: value, value: await files.inlined(value) }];
  if ((isFileUrl(value) && holdsCode(value)) || /^package:\S+:\w+$/.test(value))
    throw new UserError("a variable that code gives is not supported. Write its value out");
  if (!isFileUrl(value)) return [{ identity: value.trim().normalize(), value: value.replace(/\n$/, "") }];
  return flatMapInOrder(await files.matching(value), async (path) => [
    { identity: files.nameOf(path), value: await contentOf(path, files) },
  ]);
}

/** A variable may be a template over the others. One that names anything else is plain text. */
function withReferencesFilled(vars: Variables): Variables {
  const filled = { ...vars };
  const isTemplate = (name: string): boolean => {
    const value = filled[name];
    if (typeof value !== "string") return false;
    const names = namesIn(value);
    const readsOthers = names.every((other) => other !== name && Object.hasOwn(vars, other));
    return readsOthers && (names.length > 0 || /\{\{\s*env\./.test(value));
  };
  for (let pass = 0; pass < DEEPEST_REFERENCE; pass++) {
    for (const name of Object.keys(filled).filter(isTemplate))
      filled[name] = render(textOf(filled[name]), filled);
  }
  return filled;
}

async function combinationsOf(test: Test, files: ConfigFiles, room: number): Promise<Combination[]> {
  const expands = test.options.disableVarExpansion?.value !== true;
  let partials = [{ identity: {}, vars: {} }];
  for (const [name, entry] of Object.entries(test.vars)) {
    const choices = await entry.attempt(() => choicesOf(entry.value, files, expands));
    if (!choices) return [];
    if (partials.length * choices.length > room)
      throw new UserError(`this makes more than the limit of ${formatCount(LIMITS.importRows)} cases`);
    const identifies = test.ownNames.includes(name) || choices.length > 1;
    partials = partials.flatMap(({ identity, vars }) =>
      choices.map((choice) => ({
        identity: identifies ? { ...identity, [name]: choice.identity } : identity,
        vars: { ...vars, [name]: choice.value },
      })),
    );
  }
  return partials.map(({ identity, vars }) => ({
    // The description counts only where nothing else tells tests apart.
    id: hashOf(Object.keys(identity).length > 0 ? identity : [test.description]).slice(0, ID_LENGTH),
    test,
    vars: withReferencesFilled(vars),
  }));
}

/** A list of texts, or a glob, gives a case for each of its items. */
export async function combine(tests: Test[], files: ConfigFiles): Promise<Combination[]> {
  const combinations: Combination[] = [];
  const occurrences = new Map<string, number>();
  for (const test of tests) {
    const room = LIMITS.importRows - combinations.length;
    for (const one of (await test.entry.attempt(() => combinationsOf(test, files, room))) ?? []) {
      const occurrence = (occurrences.get(one.id) ?? 0) + 1;
      occurrences.set(one.id, occurrence);
      combinations.push(occurrence === 1 ? one : { ...one, id: `${one.id}-${occurrence}` });
    }
  }
  return combinations;
}
