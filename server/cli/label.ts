import { UserError } from "../../shared/errors.ts";
import { versionLabel } from "../../shared/format.ts";
import { rollbackTarget } from "../apps/labels.ts";
import { dropLabel, moveLabel, moveLabelBack, readLabelMoves, readLabels } from "../apps/operations.ts";
import { ink, print, printJson, say, table } from "./common/terminal.ts";
import { withProject } from "./storage/lookup.ts";

export interface LabelFlags {
  project?: string;
  json?: boolean;
}

const minuteOf = (time: string): string => time.slice(0, 16).replace("T", " ");

export function list({ project, json }: LabelFlags): Promise<void> {
  return withProject(project, async (store) => {
    const labels = await store.call(readLabels, {});
    if (json) return printJson({ items: labels });
    if (labels.length === 0)
      return say("There are no labels. To add one: thumbwheel label set APP@1 production");
    const rows = labels.map((one) => [one.label, versionLabel(one), minuteOf(one.movedAt)]);
    print(table([["Label", "Points at", "Since (UTC)"].map(ink.dim), ...rows], 3));
  });
}

export function set(target: string, label: string, { project, json }: LabelFlags): Promise<void> {
  const [, app, version] = target.match(/^(.+)@v?(\d{1,9})$/) ?? [];
  if (!app) throw new UserError(`"${target}" names no version. Write the app and its number, as in tutor@3.`);
  return withProject(project, async (store) => {
    const { was, moved } = await store.call(moveLabel, { app, label, version: Number(version) });
    if (json) return printJson({ ...moved, previous: was ?? null });
    const earlier = was && was !== moved.version ? ` It pointed at v${was}.` : "";
    print(`${label} now points at ${versionLabel(moved)}.${earlier}`);
  });
}

export function remove(app: string, label: string, { project, json }: LabelFlags): Promise<void> {
  return withProject(project, async (store) => {
    await store.call(dropLabel, { app, label });
    if (json) return printJson({ app, label, version: null });
    print(`${app} no longer has the label ${label}.`);
  });
}

export function history(app: string, label: string, { project, json }: LabelFlags): Promise<void> {
  return withProject(project, async (store) => {
    const moves = await store.call(readLabelMoves, { app, label });
    const rollbackTo = rollbackTarget(moves);
    if (json) return printJson({ items: moves.toReversed(), rollbackTo });
    const rows = moves
      .toReversed()
      .map(({ version, movedAt, rollback }) => [
        minuteOf(movedAt),
        version === null ? "removed" : `${versionLabel({ app, version })}${rollback ? " (rollback)" : ""}`,
      ]);
    print(table([["Moved (UTC)", "To"].map(ink.dim), ...rows], 2));
    if (rollbackTo !== null) print(`\nA rollback would go to v${rollbackTo}.`);
  });
}

export function rollback(app: string, label: string, { project, json }: LabelFlags): Promise<void> {
  return withProject(project, async (store) => {
    const moved = await store.call(moveLabelBack, { app, label });
    if (json) return printJson(moved);
    const earlier = moved.previous === null ? "" : ` It pointed at v${moved.previous}.`;
    print(`${label} is back at ${versionLabel(moved)}.${earlier}`);
  });
}
