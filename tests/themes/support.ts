import { readFileSync } from "node:fs";
import Papa from "papaparse";

/** Logs each chat and flags it, with its `comment` as the reason. A chat may be just its input. */
export async function flagChats(api, project, chats) {
  const logs = chats.map((chat, index) => ({
    id: `chat-${index}`,
    output: "Sorry, I cannot help with that.",
    ...(typeof chat === "string" ? { input: chat } : chat),
  }));
  const P = `/api/projects/${project}`;
  await api.post(`${P}/logs`, { logs: logs.map(({ comment, ...log }) => log) });
  for (let start = 0; start < logs.length; start += 50) {
    const flag = ({ id, comment }) => api.post(`${P}/flags`, { logId: id, reason: comment });
    await Promise.all(logs.slice(start, start + 50).map(flag));
  }
  return P;
}

export function adjustedRandIndex(a, b) {
  const pairs = (count) => (count * (count - 1)) / 2;
  function pairsAlike(labels) {
    const counts = new Map();
    for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
    return [...counts.values()].reduce((sum, count) => sum + pairs(count), 0);
  }
  const [inA, inB] = [pairsAlike(a), pairsAlike(b)];
  const inBoth = pairsAlike(a.map((label, index) => `${label} ${b[index]}`));
  const byChance = (inA * inB) / pairs(a.length);
  return (inBoth - byChance) / ((inA + inB) / 2 - byChance);
}

/**
 * Flags each of seven groups of ten BANKING77 intents into its own inbox, and holds the themes against the intents.
 * What fits no theme counts as one more group.
 */
export async function measureOnBanking(api, file) {
  const { data: rows } = Papa.parse(readFileSync(file, "utf8"), { header: true, skipEmptyLines: true });
  const intents = [...new Set(rows.map(({ category }) => category))].sort();
  const groups = [];
  for (let group = 0; group < 7; group++) {
    const own = rows.filter(({ category }) => intents.slice(group * 10, group * 10 + 10).includes(category));
    const inputs = own.map(({ text }) => text);
    const found = await api.get(`${await flagChats(api, `banking-${group}`, inputs)}/inbox/themes`);
    const themeOf = new Map(found.themes.flatMap(({ id, logIds }) => logIds.map((logId) => [logId, id])));
    const index = adjustedRandIndex(
      own.map(({ category }) => category),
      own.map((_, row) => themeOf.get(`chat-${row}`)),
    );
    groups.push({ ...found, index });
  }
  return { groups, mean: groups.reduce((sum, { index }) => sum + index, 0) / groups.length };
}
