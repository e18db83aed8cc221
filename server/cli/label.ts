import { UserError } from "../../shared/errors.ts";
import { versionLabel } from "../../shared/format.ts";
import {
  findLabel,
  labelMovesOf,
  listLabels,
  removeLabel,
  rollBackLabel,
  rollbackTarget,
  setLabel,
  shownLabel,
} from "../apps/labels.ts";
import { withDatabase } from "./database.ts";
import { projectNamed } from "./lookup.ts";
import { ink, print, printJson, say, table } from "./terminal.ts";

export interface LabelFlags {
  project?: string;
  json?: boolean;
}

const minuteOf = (time: string): string => time.slice(0, 16).replace("T", " ");

export function list({ project, json }: LabelFlags): Promise<void> {
  return withDatabase(async (db) => {
    const labels = await listLabels(db, (await projectNamed(db, project)).id);
    if (json) return printJson(labels.map(shownLabel));
    if (labels.length === 0)
      return say("There are no labels. To add one: thumbwheel label set APP@1 production");
    const rows = labels.map((one) => [one.label, versionLabel(one), minuteOf(one.movedAt)]);
    print(table([["Label", "Points at", "Since (UTC)"].map(ink.dim), ...rows], 3));
  });
}

export function set(target: string, label: string, { project, json }: LabelFlags): Promise<void> {
  const [, app, version] = target.match(/^(.+)@v?(\d{1,9})$/) ?? [];
  if (!app) throw new UserError(`"${target}" names no version. Write the app and its number, as in tutor@3.`);
  return withDatabase(async (db) => {
    const { id } = await projectNamed(db, project);
    const before = await findLabel(db, id, app, label);
    const moved = await db.tx((tx) => setLabel(tx, id, { app, label, version: Number(version) }));
    if (json) return printJson(moved);
    const earlier = before && before.version !== moved.version ? ` It pointed at v${before.version}.` : "";
    print(`${label} now points at ${versionLabel(moved)}.${earlier}`);
  });
}

export function remove(app: string, label: string, { project, json }: LabelFlags): Promise<void> {
  return withDatabase(async (db) => {
    const { id } = await projectNamed(db, project);
    await db.tx((tx) => removeLabel(tx, id, app, label));
    if (json) return printJson({ app, label, version: null });
    print(`${app} no longer has the label ${label}.`);
  });
}

export function history(app: string, label: string, { project, json }: LabelFlags): Promise<void> {
  return withDatabase(async (db) => {
    const moves = await labelMovesOf(db, (await projectNamed(db, project)).id, app, label);
    if (json) return printJson(moves.toReversed());
    const rows = moves
      .toReversed()
      .map(({ version, movedAt, rollback }) => [
        minuteOf(movedAt),
        version === null ? "removed" : `${versionLabel({ app, version })}${rollback ? " (rollback)" : ""}`,
      ]);
    print(table([["Moved (UTC)", "To"].map(ink.dim), ...rows], 2));
    const target = rollbackTarget(moves);
    if (target !== null) print(`\nA rollback would go to v${target}.`);
  });
}

export function rollback(app: string, label: string, { project, json }: LabelFlags): Promise<void> {
  return withDatabase(async (db) => {
    const { id } = await projectNamed(db, project);
    const moved = await db.tx((tx) => rollBackLabel(tx, id, { app, label }));
    if (json) return printJson(moved);
    const earlier = moved.previous === null ? "" : ` It pointed at v${moved.previous}.`;
    print(`${label} is back at ${versionLabel(moved)}.${earlier}`);
  });
}
