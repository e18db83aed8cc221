import { type Content, type Markup, markup } from "../markup.ts";

const SHAPES = {
  good: "M4 12.5l5 5L20 6.5",
  bad: "M6 6l12 12M18 6L6 18",
  warn: "M12 3.5L22 20H2zM12 10v4M12 17v.01",
  faint: "M6 12h12",
};

export type Tone = keyof typeof SHAPES;

/** Content beside an icon. `label` is the icon's meaning in words. */
export function marked(tone: Tone, label: string, content: Content): Markup {
  const icon = markup`<svg class="${tone}" viewBox="0 0 24 24" role="img" aria-label="${label}"><path d="${SHAPES[tone]}"/></svg>`;
  return markup`<div class="marked">${icon}<div>${content}</div></div>`;
}
