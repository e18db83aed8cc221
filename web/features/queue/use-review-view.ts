import { useAddress } from "../../ui/use-address.ts";
import { MODES, type Mode } from "./paths.ts";

interface ReviewView {
  mode: Mode;
  /** Ids with commas. Undefined: the latest runs of each suite. */
  runs: string | undefined;
  /** Among the failures. Blank keeps those without any tag. */
  tag: string | undefined;
}

export function useReviewView(): [ReviewView, (change: Partial<ReviewView>) => void] {
  const { params, text, oneOf, change } = useAddress();
  const view = {
    mode: oneOf("mode", MODES) ?? "queue",
    runs: text("runs"),
    tag: params.get("tag") ?? undefined,
  };
  return [view, (changed) => change({ tag: undefined, ...changed })];
}
