import { mapGivingWay } from "../../base/pace.ts";
import type { Space } from "./clusters.ts";

const MOST_VARIED = 30;
/** The least typical of a group are the likeliest to be in it by mistake, so they are not picked for variety. */
const CORE_SHARE = 0.75;

/** A group's texts, the one most like all the others first. */
export async function byTypicality({ similarities, weights }: Space, group: number[]): Promise<number[]> {
  const scored = await mapGivingWay(group, (text) => ({
    text,
    score: group.reduce((sum, other) => sum + (similarities[text]?.[other] ?? 0) * (weights[other] ?? 0), 0),
  }));
  return scored.sort((a, b) => b.score - a.score).map(({ text }) => text);
}

/** The same texts, where each of the first is the one least like those before it. */
export function byVariety({ similarities }: Space, typical: number[]): number[] {
  const left = typical
    .slice(0, Math.ceil(typical.length * CORE_SHARE))
    .map((text) => ({ text, nearest: -1 }));
  const picked = new Set<number>();
  while (left.length > 0 && picked.size < MOST_VARIED) {
    const next = left.reduce((best, one) => (one.nearest < best.nearest ? one : best));
    left.splice(left.indexOf(next), 1);
    picked.add(next.text);
    for (const one of left) one.nearest = Math.max(one.nearest, similarities[next.text]?.[one.text] ?? 0);
  }
  return [...new Set([...picked, ...typical])];
}
