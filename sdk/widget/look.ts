import { LIMITS } from "../../shared/limits.ts";

const THUMB = `<svg viewBox="0 0 20 20" aria-hidden="true"><path d="M6.5 9v8h-3V9zl3-6.3c1.5 0 2.4 1.2 2.1 2.7L11.2 8h4a1.6 1.6 0 0 1 1.6 2l-1.4 5.7a1.7 1.7 0 0 1-1.6 1.3H6.5"/></svg>`;

/** Every word is a slot's default, so that a page can reword or translate it. */
export const MARKUP = `
<div class="row" role="group" aria-labelledby="question">
  <span id="question" part="question"><slot name="question">Was this helpful?</slot></span>
  <button type="button" class="thumb" part="thumb" value="up">
    ${THUMB}<span class="unseen"><slot name="up">Good answer</slot></span>
  </button>
  <button type="button" class="thumb" part="thumb" value="down">
    ${THUMB}<span class="unseen"><slot name="down">Bad answer</slot></span>
  </button>
  <span role="status" part="status">
    <slot name="saved" hidden>Thank you.</slot>
    <slot name="failed" hidden>That was not sent. Please try again.</slot>
    <slot name="refused" hidden>Feedback on this answer has closed.</slot>
  </span>
</div>
<form part="form" hidden>
  <label>
    <slot name="comment">Comment</slot>
    <textarea name="comment" part="field" rows="2" maxlength="${LIMITS.commentLength}"></textarea>
  </label>
  <label class="correction">
    <slot name="correction">What it should have said</slot>
    <textarea name="correction" part="field" rows="2" maxlength="${LIMITS.correctionLength}"></textarea>
  </label>
  <div class="row">
    <button class="send" part="send"><slot name="send">Send</slot></button>
    <button type="button" class="close" part="close"><slot name="close">Close</slot></button>
  </div>
</form>`;

/** Type and colour come from the page, so that it fits a light or a dark one with no theme given. */
export const STYLES = `
:host {
  display: block;
  font-size: 0.875em;
  --accent: var(--thumbwheel-accent, #4f56d9);
  --border: 1px solid var(--thumbwheel-border, color-mix(in srgb, currentColor 30%, transparent));
  --radius: var(--thumbwheel-radius, 6px);
}
:host([hidden]), [hidden] { display: none !important; }
* { box-sizing: border-box; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; }
#question, [role="status"] { margin-inline-end: 4px; opacity: 0.8; }
[role="status"] { margin-inline-start: 4px; }
slot[name="failed"] { font-weight: 600; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
button, textarea { border: 0; border-radius: var(--radius); background: none; color: inherit; font: inherit; }
button { min-height: 32px; padding: 0 12px; cursor: pointer; }
button:hover { background: color-mix(in srgb, currentColor 9%, transparent); }
button.send, button[aria-pressed="true"] { background: var(--accent); color: var(--thumbwheel-on-accent, #fff); }
.thumb { position: relative; display: grid; place-content: center; width: 32px; padding: 0; }
.thumb[value="down"] svg { rotate: 180deg; }
svg { width: 18px; fill: none; stroke: currentColor; stroke-width: 1.4; stroke-linejoin: round; }
form { display: grid; gap: 10px; max-width: 32em; margin-top: 8px; }
label { display: grid; gap: 4px; }
textarea { width: 100%; padding: 6px 8px; border: var(--border); resize: vertical; }
@media (pointer: coarse) {
  button { min-width: 44px; min-height: 44px; }
  textarea { font-size: max(1em, 16px); }
}
@media (forced-colors: active) {
  button.send, button[aria-pressed="true"] { border: 2px solid; }
}`;
