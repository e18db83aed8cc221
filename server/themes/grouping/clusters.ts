import Graph from "graphology";
import louvain from "graphology-communities-louvain";
import { giveWay, mapGivingWay } from "../../base/pace.ts";
import { groupBy } from "../../db/queries.ts";
import type { Similarities } from "./similarity.ts";

/** From a few broad groups to many narrow ones. */
const RESOLUTIONS = [0.4, 0.7, 1, 1.5, 2.2, 3];
const MOST_NEIGHBOURS = 20;
const WEAKEST_LINK = 0.1;

export interface Space {
  similarities: Similarities;
  /** How many items each text counts for. */
  weights: number[];
}

export interface Tuning {
  /** The silhouette is divided by the number of groups to this power. */
  thrift: number;
  /** Steps of k-means after each grouping. */
  tidyings: number;
}

/** A group's number for each text. */
type Membership = number[];

function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Links each text to its nearest. A repeated text is its own nearest, so that it can be a group by itself. */
async function neighbourGraph({ similarities, weights }: Space): Promise<Graph> {
  const size = weights.reduce((sum, weight) => sum + weight, 0);
  const neighbours = Math.min(MOST_NEIGHBOURS, Math.max(3, Math.round(Math.sqrt(size))));
  const graph = new Graph({ type: "undirected" });
  for (const text of weights.keys()) graph.addNode(text);
  await mapGivingWay(similarities, (row, text) => {
    const floor = Math.max(WEAKEST_LINK, row.toSorted().at(-neighbours - 1) ?? 0);
    const near = [...row.keys()].filter((other) => (row[other] ?? 0) >= floor);
    let places = neighbours;
    for (const other of near.sort((a, b) => (row[b] ?? 0) - (row[a] ?? 0))) {
      const taken = Math.min(places, (weights[other] ?? 0) - (other === text ? 1 : 0));
      if (taken === 0) continue;
      places -= taken;
      const added = (weights[text] ?? 0) * taken * (row[other] ?? 0);
      graph.updateEdge(text, other, ({ weight = 0 }) => ({ weight: weight + added }));
    }
  });
  return graph;
}

/** For each text, its summed similarity to each group, itself included. */
function pulls({ similarities, weights }: Space, membership: Membership): Promise<Float64Array[]> {
  const groups = Math.max(...membership) + 1;
  return mapGivingWay(similarities, (row) => {
    const sums = new Float64Array(groups);
    for (let other = 0; other < row.length; other++) {
      const group = membership[other] as number;
      sums[group] = (sums[group] as number) + (row[other] as number) * (weights[other] as number);
    }
    return sums;
  });
}

function totals(membership: Membership, shareOf: (text: number, group: number) => number): number[] {
  const sums = new Array<number>(Math.max(...membership) + 1).fill(0);
  for (const [text, group] of membership.entries()) sums[group] = (sums[group] ?? 0) + shareOf(text, group);
  return sums;
}

/** A step of k-means: each text moves to the nearest centre, its own being taken without it. */
async function tidied(space: Space, membership: Membership): Promise<Membership> {
  const sums = await pulls(space, membership);
  const squares = totals(
    membership,
    (text, group) => (space.weights[text] ?? 0) * (sums[text]?.[group] ?? 0),
  );
  return mapGivingWay(sums, (pull, text) => {
    const own = membership[text] ?? 0;
    const cosines = pull.map((sum, group) => {
      const square = squares[group] ?? 0;
      const [rest, length] = group === own ? [sum - 1, square - 2 * sum + 1] : [sum, square];
      return length < 1e-3 ? 0 : rest / Math.sqrt(length);
    });
    const best = Math.max(...cosines);
    return best < WEAKEST_LINK ? own : cosines.indexOf(best);
  });
}

/** The mean silhouette: how much nearer a text is to its own group than to the next. */
async function silhouette(space: Space, membership: Membership): Promise<number> {
  const sizes = totals(membership, (text) => space.weights[text] ?? 0);
  const scores = await mapGivingWay(await pulls(space, membership), (pull, text) => {
    const own = membership[text] ?? 0;
    const size = sizes[own] ?? 0;
    if (size < 2) return 0;
    const inside = (size - (pull[own] ?? 0)) / (size - 1);
    const others = sizes.flatMap((n, group) => (group === own || n === 0 ? [] : 1 - (pull[group] ?? 0) / n));
    if (others.length === 0) return 0;
    const outside = Math.min(...others);
    return ((space.weights[text] ?? 0) * (outside - inside)) / (Math.max(inside, outside) || 1);
  });
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

/**
 * Groups texts without being told how many groups there are: Louvain communities of the neighbour graph at
 * several resolutions, of which the best silhouette wins.
 */
export async function cluster(space: Space, { thrift, tidyings }: Tuning): Promise<number[][]> {
  const texts = [...space.weights.keys()];
  if (texts.length === 0) return [];
  const graph = await neighbourGraph(space);
  let best = { score: Number.NEGATIVE_INFINITY, groups: [texts] };
  for (const resolution of RESOLUTIONS) {
    await giveWay();
    const found = louvain(graph, { resolution, rng: seededRandom() });
    let membership = texts.map((text) => found[text] ?? 0);
    for (let step = 0; step < tidyings; step++) membership = await tidied(space, membership);
    const groups = [...groupBy(texts, (text) => membership[text]).values()];
    const score = (await silhouette(space, membership)) / groups.length ** thrift;
    if (score > best.score) best = { score, groups };
  }
  return best.groups;
}
