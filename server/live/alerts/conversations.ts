import { hash } from "node:crypto";

// The verdicts of one conversation tend to agree, so as evidence of a fall they count as one. It is drawn at
// random, as the first would miss whatever goes wrong only in later turns.

const HELD_MS = 10 * 60_000;
const MOST_HELD = 500;

/** A conversation whose verdict is not counted yet, as more of its logs may come. */
export interface Held {
  /** A hash, so that erasing a user leaves nothing of theirs here. */
  key: number;
  since: number;
  /** The log with the lowest draw gives the verdict. */
  draw: number;
  passed: boolean;
}

export interface JudgedLog {
  id: string;
  conversationId: string | null;
  createdAt: string;
}

const numberOf = (text: string): number => hash("sha256", text, "buffer").readUInt32BE();

/** Takes a log's verdict into `held`, and gives the verdicts that are now to be counted. */
export function verdictsToCount(held: Held[], log: JudgedLog, passed: boolean): boolean[] {
  const now = Date.parse(log.createdAt);
  const waiting = held.findIndex(({ since }) => Math.abs(now - since) < HELD_MS);
  const due = held.splice(0, waiting === -1 ? held.length : waiting);
  if (!log.conversationId) return [...due.map((one) => one.passed), passed];

  const [key, draw] = [numberOf(log.conversationId), numberOf(log.id)];
  const own = held.find((one) => one.key === key);
  if (!own) held.push({ key, since: now, draw, passed });
  else if (draw < own.draw) Object.assign(own, { draw, passed });
  return [...due, ...held.splice(0, held.length - MOST_HELD)].map((one) => one.passed);
}
