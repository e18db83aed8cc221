import type { ThemeBasis } from "../../../shared/live/theme.ts";
import { useAddress } from "../../ui/use-address.ts";

export interface ThemeView {
  by: ThemeBasis | undefined;
  /** The open theme's id. */
  theme: string | undefined;
  /** The address of the list, or of one theme. It keeps whatever says whose themes these are. */
  linkTo(view: { by?: ThemeBasis; theme?: string }): string;
}

export function useThemeView(): ThemeView {
  const { params, text, oneOf } = useAddress();
  const kept = [...params].filter(([name]) => name === "show" || name === "run");
  return {
    by: oneOf("by", ["topic", "problem"] as const),
    theme: text("theme"),
    linkTo: ({ by, theme }) =>
      `?${new URLSearchParams({ ...Object.fromEntries(kept), ...(by && { by }), ...(theme && { theme }) })}`,
  };
}
