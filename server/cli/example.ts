import { addExample, removeExample } from "../example/example.ts";
import { nameOf, withDatabase } from "./database.ts";
import { say } from "./terminal.ts";

export function add(): Promise<void> {
  return withDatabase(async (db) => {
    const { name } = await addExample(db);
    say(`Added the example project, ${name}, to ${nameOf(db)}. To see it: thumbwheel serve`);
  });
}

export function remove(): Promise<void> {
  return withDatabase(async (db) => {
    const removed = await removeExample(db);
    say(removed ? `Removed the example project, ${removed.name}.` : `There is no example in ${nameOf(db)}.`);
  });
}
