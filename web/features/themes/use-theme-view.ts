import { useSearchParams } from "react-router";
import type { ThemeBasis } from "../../../shared/live/theme.ts";

export interface ThemeView {
  by: ThemeBasis | undefined;
  /** The open theme's id. */
  theme: string | undefined;
  /** The address of the list, or of one theme. It keeps whatever says whose themes these are. */
  linkTo(view: { by?: ThemeBasis; theme?: string }): string;
}

export function useThemeView(): ThemeView {
  const [search] = useSearchParams();
  const kept = [...search].filter(([name]) => name === "show" || name === "run");
  return {
    by: (["topic", "problem"] as const).find((one) => one === search.get("by")),
    theme: search.get("theme") || undefined,
    linkTo: ({ by, theme }) =>
      `?${new URLSearchParams({ ...Object.fromEntries(kept), ...(by && { by }), ...(theme && { theme }) })}`,
  };
}
