import { useSearchParams } from "react-router";

export const MODES = ["queue", "second", "disagreements", "failures", "audit", "ab"] as const;
export type Mode = (typeof MODES)[number];

export interface ReviewView {
  mode: Mode;
  /** Ids with commas. Undefined: the latest runs of each suite. */
  runs: string | undefined;
  /** Among the failures. Blank keeps those without any tag. */
  tag: string | undefined;
}

/** What the page shows, kept in its address. */
export function useReviewView(): [ReviewView, (change: Partial<ReviewView>) => void] {
  const [search, setSearch] = useSearchParams();
  const view: ReviewView = {
    mode: MODES.find((mode) => mode === search.get("mode")) ?? "queue",
    runs: search.get("runs") || undefined,
    tag: search.get("tag") ?? undefined,
  };
  function changeView(change: Partial<ReviewView>): void {
    const { mode, runs, tag } = { ...view, ...change };
    setSearch({
      ...(mode !== "queue" && { mode }),
      ...(runs && { runs }),
      ...(mode === "failures" && tag !== undefined && { tag }),
    });
  }
  return [view, changeView];
}
