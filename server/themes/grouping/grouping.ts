import { mapGivingWay } from "../../base/pace.ts";
import { groupBy } from "../../db/queries.ts";
import { cluster, type Space } from "./clusters.ts";
import { type Naming, namingsOf, sharedWording } from "./names.ts";
import { byTypicality, byVariety } from "./picks.ts";
import { embeddingSimilarities, wordSimilarities } from "./similarity.ts";
import { stemsOf, withoutNumbers, wordsIn } from "./terms.ts";

const MOST_THEMES = 40;
/** By words, a silhouette keeps rising as groups shrink, so there each further group must earn its place. */
const TUNING = { words: { thrift: 0.4, tidyings: 2 }, embeddings: { thrift: 0, tidyings: 0 } };

/** The text that stands for a log. */
export interface Entry {
  logId: string;
  text: string;
}

export interface Group extends Naming {
  /** Its logs, the most typical first. Those that say the same share an inner list. */
  typical: Entry[][];
  /** The same lists, in an order whose start shows the group's range. */
  varied: Entry[][];
}

export type Embed = (texts: string[]) => Promise<Float32Array[]>;

const compare = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** The same entries give the same groups, in whatever order they come. One that is like no other is in none. */
export async function groupEntries(entries: Entry[], embed?: Embed): Promise<Group[]> {
  const sorted = entries.toSorted((a, b) => compare(a.text, b.text) || compare(a.logId, b.logId));
  const read = await mapGivingWay(sorted, (entry) => {
    const words = wordsIn(entry.text);
    // Sums such as "3 - 1" have no words, and differ by their signs.
    const key = stemsOf(words).join(" ") || withoutNumbers(entry.text).toLowerCase().trim();
    return { entry, words, key };
  });
  const texts = [...groupBy(read, ({ key }) => key)]
    .filter(([key]) => key !== "")
    .map(([, same]) => ({
      entries: same.map(({ entry }) => entry),
      words: same[0]?.words ?? [],
      text: same[0]?.entry.text ?? "",
    }));
  const words = texts.map((one) => one.words);
  const space: Space = {
    similarities: embed
      ? await embeddingSimilarities(await embed(texts.map(({ text }) => text)))
      : await wordSimilarities(words),
    // The root, so that a text sent a hundred times still draws in its rewordings.
    weights: texts.map((one) => Math.ceil(Math.sqrt(one.entries.length))),
  };

  const entriesOf = (text: number): Entry[] => texts[text]?.entries ?? [];
  const clusters = (await cluster(space, embed ? TUNING.embeddings : TUNING.words))
    .map((members) => ({ members, size: members.flatMap(entriesOf).length }))
    .filter(({ size }) => size > 1)
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_THEMES);
  const namings = await namingsOf(
    clusters.map(({ members }) => members.map((text) => words[text] ?? [])),
    words,
  );
  const groups: Group[] = [];
  for (const [index, { members }] of clusters.entries()) {
    const order = await byTypicality(space, members);
    const typical = order.map(entriesOf);
    const { name = "", keywords = [] } = namings[index] ?? {};
    const wording = sharedWording((typical[0] ?? []).map(({ text }) => text));
    const varied = byVariety(space, order).map(entriesOf);
    groups.push({ name: (members.length > 1 && name) || wording, keywords, typical, varied });
  }
  return groups;
}
