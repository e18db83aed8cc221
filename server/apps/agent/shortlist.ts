import { stemmer } from "stemmer";
import type { Tool } from "./types.ts";

/** More than this crowd a small model's context, and make any model choose worse. */
const MOST_TOOLS = 30;

function stemsOf(text: string): Set<string> {
  const words = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").match(/[\p{L}\d]{3,}/gu) ?? [];
  return new Set(words.map((word) => stemmer(word)));
}

/** The tools to offer for a question: all of them, or else those whose rarer words it shares. */
export function shortlister(tools: Tool[]): (question: string) => Tool[] {
  if (tools.length <= MOST_TOOLS) return () => tools;
  const described = tools.map((tool) => ({ tool, stems: stemsOf(`${tool.name} ${tool.summary}`) }));
  const counts = new Map<string, number>();
  for (const { stems } of described) for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + 1);

  return (question) => {
    const asked = stemsOf(question);
    const scored = described.map(({ tool, stems }) => {
      const shared = [...stems].filter((stem) => asked.has(stem));
      const weight = shared.reduce(
        (sum, stem) => sum + Math.log(1 + tools.length / (counts.get(stem) ?? 1)),
        0,
      );
      return {
        tool,
        score: tool.kind === "knowledge" ? Number.MAX_VALUE : weight / Math.sqrt(stems.size + 1),
      };
    });
    const best = scored.sort((a, b) => b.score - a.score).slice(0, MOST_TOOLS);
    return tools.filter((tool) => best.some((one) => one.tool === tool));
  };
}
