import { hash, randomBytes } from "node:crypto";
import { v7 } from "uuid";
import { canonicalJson } from "../../shared/values.ts";

/** 128 bits that stand for a JSON value, whatever the order of its keys. These are stored: never change how. */
export function hashOf(value: unknown): string {
  return hash("sha256", canonicalJson(value), "hex").slice(0, 32);
}

/** Ids that sort by time, so that inserts land together at the end of an index. */
export function newId(): string {
  return v7();
}

/** For ids that people read and type. */
export function newShortId(): string {
  return randomBytes(6).toString("hex");
}
