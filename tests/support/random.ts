import { hash } from "node:crypto";

/** A repeatable stream of numbers from 0 up to 1. */
export function seededRandom(seed) {
  let state = (hash("sha256", String(seed), "buffer").readUInt32LE() % 2_147_483_646) + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return (state - 1) / 2_147_483_646;
  };
}
