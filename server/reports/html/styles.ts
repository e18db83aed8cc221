/** The dashboard's colours and sizes, with the system's fonts, as the report loads nothing. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --surface: light-dark(#ffffff, #0f1012);
  --sunken: light-dark(#fafafb, #141518);
  --hover: light-dark(#f2f2f4, #222328);
  --line: light-dark(#e9e9ec, #24252a);
  --text: light-dark(#17181c, #ececef);
  --soft: light-dark(#4b4d57, #b4b6bf);
  --faint: light-dark(#686b76, #92949f);
  --accent: light-dark(#4f56d9, #969cff);
  --good: light-dark(#15753f, #5ccb8a);
  --bad: light-dark(#c22a30, #ff8b8b);
  --bad-tint: light-dark(#fdeced, #341a1c);
  --warn: light-dark(#8f5a00, #e9b455);
}
* { box-sizing: border-box; margin: 0; }
body { background: var(--surface); color: var(--text); font: 13px/20px Inter, system-ui, sans-serif; }
body > header { display: flex; flex-wrap: wrap; gap: 0 12px; padding: 14px 24px; border-bottom: 1px solid var(--line); }
h1 { font: inherit; font-weight: 600; }
h2 { font-size: 18px; line-height: 26px; font-weight: 600; }
h2 small { display: inline-block; margin-left: 8px; font-size: 13px; font-weight: 400; }
strong { font-weight: 600; }
code { font: 12px/18px ui-monospace, monospace; }
section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 20px; padding: 24px 24px 40px; }
section + section { border-top: 1px solid var(--line); }
ul { padding: 0; list-style: none; }
svg { flex: none; width: 16px; height: 16px; margin-top: 2px; fill: none; stroke: currentColor; stroke-width: 2.25;
  stroke-linecap: round; stroke-linejoin: round; }
:focus-visible, label:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 1px; }
.faint, small, dt { color: var(--faint); }
.good, .better { color: var(--good); }
.bad, .worse { color: var(--bad); }
.warn { color: var(--warn); }
.stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
.lead { font-size: 15px; line-height: 22px; }
.marked { display: flex; gap: 8px; }
.marked > div { flex: 1; min-width: 0; }
.text { white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: isolate; }
.unseen { position: absolute; opacity: 0; }

table { border-collapse: separate; border-spacing: 0; }
th, td { padding: 6px 12px; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; font-weight: 400; }
tbody tr:last-child > * { border-bottom: 0; }
.tables { display: flex; flex-wrap: wrap; align-items: start; gap: 16px; }
.figures { max-width: 100%; overflow-x: auto; border: 1px solid var(--line); border-radius: 8px; }
.figures :is(th, td) { white-space: nowrap; font-variant-numeric: tabular-nums; }
.figures thead th { background: var(--sunken); color: var(--faint); font-size: 12px; }
.figures :is(td, thead th + th) { text-align: right; }
.figures:first-child tr > :nth-child(2) { color: var(--faint); text-align: left; }

.filters { display: flex; flex-wrap: wrap; gap: 4px; padding: 0; border: 0; }
.filters label { padding: 4px 10px; border-radius: 6px; color: var(--soft); cursor: pointer; }
.filters label:is(:hover, :has(:checked)) { background: var(--hover); color: var(--text); }
.cases:has([value="trouble"]:checked) tbody tr:not(.trouble),
.cases:has([value="regressed"]:checked) tbody tr:not(.regressed),
.cases:has([value="fine"]:checked) tbody tr.trouble { display: none; }

.grid { width: 100%; table-layout: fixed; font-size: 14px; }
.grid thead th { position: sticky; top: 0; z-index: 1; padding-block: 10px; background: var(--sunken); font-size: 13px;
  border-top: 1px solid var(--line); }
.grid thead th:first-child { width: min(28vw, 440px); }
.grid :is(th, td) { padding-block: 8px; }
.grid :is(th, td) + * { border-left: 1px solid var(--line); }
.grid tbody tr:last-child > * { border-bottom: 1px solid var(--line); }
.grid small, .grid dl { display: block; font-size: 12px; line-height: 18px; }
.grid summary { list-style: none; cursor: pointer; }
.grid summary::-webkit-details-marker { display: none; }
.grid :is(td, tbody th):hover { background: var(--sunken); }
.grid details:not([open]) summary .text { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical;
  -webkit-line-clamp: 3; }
.grid details:not([open]) summary small.text { -webkit-line-clamp: 2; }
.grid details[open] .reason { display: none; }
.grid dt { margin-top: 8px; }
.badge { display: inline-block; margin: 4px 4px 0 0; padding: 1px 6px; border-radius: 4px; background: var(--hover); color: var(--soft);
  font-size: 12px; line-height: 18px; }
.badge.bad { background: var(--bad-tint); color: var(--bad); }
@media (width < 720px) {
  body > header, section { padding-inline: 16px; }
  .scroller { overflow-x: auto; }
  .grid thead th { width: 220px; }
  .grid thead th:first-child { width: 136px; }
}
`;
