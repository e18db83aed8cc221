import { operation, projectIdAt } from "../../projects/store.ts";
import { eraseUser, previewErasure } from "./erase.ts";

export const previewUserErasure = operation(
  "write",
  "preview-erasure",
  async (place, { userId }: { userId: string }) => previewErasure(place.db, await projectIdAt(place), userId),
);

export const eraseEndUser = operation(
  "write",
  "erase-user",
  async (place, wanted: { userId: string; deferWipe?: boolean }) =>
    eraseUser(place.db, await projectIdAt(place), wanted),
  { isOnce: true },
);
