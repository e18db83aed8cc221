import { addExample, removeExample } from "../example/example.ts";
import { printJson, say } from "./common/terminal.ts";
import { nameOf, withDatabase } from "./storage/database.ts";

export function add({ json }: { json?: boolean }): Promise<void> {
  return withDatabase(async (db) => {
    const { name } = await addExample(db);
    say(`Added the example project, ${name}, to ${nameOf(db)}. To see it: thumbwheel serve`);
    if (json) printJson({ project: name });
  });
}

export function remove({ json }: { json?: boolean }): Promise<void> {
  return withDatabase(async (db) => {
    const removed = await removeExample(db);
    say(removed ? `Removed the example project, ${removed.name}.` : `There is no example in ${nameOf(db)}.`);
    if (json) printJson({ project: removed?.name ?? null });
  });
}
