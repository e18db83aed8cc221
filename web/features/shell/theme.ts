import { createPreference } from "../../ui/preference.ts";

/** `system`, `light` or `dark`. */
export const theme = createPreference("theme", "system");

export function followTheme(): void {
  const apply = (): void => {
    document.documentElement.dataset.theme = theme.get();
  };
  apply();
  theme.subscribe(apply);
}
