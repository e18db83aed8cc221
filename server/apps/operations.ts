import { operation, projectIdAt } from "../projects/store.ts";
import {
  findLabel,
  labelMovesOf,
  listLabels,
  removeLabel,
  rollBackLabel,
  setLabel,
  shownLabel,
} from "./labels.ts";

interface OfLabel {
  app: string;
  label: string;
}

export const readLabels = operation("read", "read-labels", async (place, _: object) =>
  (await listLabels(place.db, await projectIdAt(place))).map(shownLabel),
);

export const readLabelMoves = operation("read", "read-label-moves", async (place, { app, label }: OfLabel) =>
  labelMovesOf(place.db, await projectIdAt(place), app, label),
);

export const moveLabel = operation(
  "write",
  "move-label",
  async (place, move: OfLabel & { version: number }) => {
    const id = await projectIdAt(place);
    const before = await findLabel(place.db, id, move.app, move.label);
    return { was: before?.version, moved: await place.db.tx((tx) => setLabel(tx, id, move)) };
  },
);

export const moveLabelBack = operation(
  "write",
  "move-label-back",
  async (place, label: OfLabel) => {
    const id = await projectIdAt(place);
    return place.db.tx((tx) => rollBackLabel(tx, id, label));
  },
  { isOnce: true },
);

export const dropLabel = operation(
  "write",
  "drop-label",
  async (place, { app, label }: OfLabel) => {
    const id = await projectIdAt(place);
    await place.db.tx((tx) => removeLabel(tx, id, app, label));
  },
  { isOnce: true },
);
