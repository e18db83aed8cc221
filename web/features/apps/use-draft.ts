import type { AppOf } from "../../../shared/apps/app.ts";
import type { AppDetail } from "../../../shared/apps/app-editor.ts";
import { messageOf } from "../../../shared/errors.ts";
import { isSame } from "../../../shared/values.ts";
import { type Definition, saveApp } from "../../api/apps.ts";
import { useAppKey } from "./paths.ts";
import { plainFault } from "./plain-fault.ts";
import { useRemembered } from "./remembered.ts";

export type ModelApp = AppOf<"model">;

export interface Draft {
  definition: ModelApp;
  /** It differs from what is saved, or nothing is saved. */
  isUnsaved: boolean;
  isEdited: boolean;
  /** Someone has saved another version since the edits began. */
  isBehind: boolean;
  /** Other keys stay as they are. A function is given the latest definition, for use after a wait. */
  change(fields: Partial<ModelApp> | ((definition: ModelApp) => Partial<ModelApp>)): void;
  replace(definition: Definition): void;
  discard(): void;
  /** Gives the version's number. */
  save(): Promise<number>;
}

/** A copy with these fields, and without those among them that are undefined. */
export function patched<Value extends object>(value: Value, fields: Partial<Value>): Value {
  return Object.fromEntries(
    Object.entries({ ...value, ...fields }).filter(([, one]) => one !== undefined),
  ) as Value;
}

/** An empty list or object is left out, so that adding and removing an item gives the same version as before. */
export function orNone<Value extends object>(value: Value): Value | undefined {
  return Object.keys(value).length > 0 ? value : undefined;
}

/** The app with this browser's unsaved edits. */
export function useDraft(app: AppDetail): Draft {
  const key = useAppKey();
  const [edits, store] = useRemembered<{ definition: Definition; since: number | null }>([
    "draft",
    app.name,
    app.createdAt,
  ]);
  const latest = (): Definition => store.get()?.definition ?? app.definition;
  const replace = (definition: Definition): void =>
    store.set(
      isSame(definition, app.definition) ? undefined : { since: app.version, ...store.get(), definition },
    );
  const isEdited = edits !== undefined && !isSame(edits.definition, app.definition);
  return {
    definition: latest() as ModelApp,
    isEdited,
    isUnsaved: isEdited || app.version === null,
    isBehind: isEdited && edits.since !== app.version,
    change: (fields) =>
      replace(patched(latest(), typeof fields === "function" ? fields(latest() as ModelApp) : fields)),
    replace,
    discard: () => store.set(undefined),
    async save() {
      if (!isEdited && app.version !== null) return app.version;
      const sent = latest();
      if (!sent.model) throw new Error("Choose a model first, under Instructions.");
      const { version } = await saveApp(key, sent).catch((error: unknown) => {
        throw new Error(plainFault(messageOf(error), sent as ModelApp));
      });
      // What was typed while it was being saved is still a draft.
      store.set(latest() === sent || !store.get() ? undefined : { definition: latest(), since: version });
      return version as number;
    },
  };
}
