import type { Verdict } from "../../shared/review/review.ts";
import { type Opinion, type Outcome, projectOf, send } from "./client.ts";
import { MARKUP, STYLES } from "./look.ts";

const TAG = "thumbwheel-feedback";

// A style element would be blocked by a page's content security policy.
const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLES);

/** The controls for one token. Another token gets new ones, so a late reply never shows under the wrong answer. */
function controlsFor(token: string, onSaved: (opinion: Opinion) => void): HTMLElement {
  const root = document.createElement("div");
  root.innerHTML = MARKUP;
  const all = <Found extends HTMLElement>(selector: string): Found[] => [
    ...root.querySelectorAll<Found>(selector),
  ];
  const one = <Found extends HTMLElement>(selector: string): Found => all(selector)[0] as Found;
  const thumbs = all<HTMLButtonElement>(".thumb");
  const form = one<HTMLFormElement>("form");
  const comment = one<HTMLTextAreaElement>("[name=comment]:not(slot)");
  const correction = one<HTMLTextAreaElement>("[name=correction]:not(slot)");
  let chosen: Verdict | undefined;
  let stored: Verdict | undefined;
  let sending: Promise<unknown> = Promise.resolve();

  function show(outcome?: Outcome): void {
    for (const slot of all<HTMLSlotElement>("[role=status] slot")) slot.hidden = slot.name !== outcome;
    for (const thumb of thumbs) thumb.setAttribute("aria-pressed", String(thumb.value === chosen));
    one(".correction").hidden = chosen !== "down";
  }

  /** One call at a time, so that the last click is the last word. */
  function save(opinion: Opinion): Promise<Outcome> {
    const saving = sending.then(async () => {
      show();
      const outcome = await send(token, opinion);
      show(outcome);
      if (outcome === "saved") {
        stored = opinion.verdict;
        onSaved(opinion);
      }
      return outcome;
    });
    sending = saving;
    return saving;
  }

  function close(): void {
    if (form.matches(":focus-within")) one("[aria-pressed=true]").focus();
    form.hidden = true;
  }

  for (const thumb of thumbs) {
    thumb.addEventListener("click", () => {
      const isNews = thumb.value !== chosen || thumb.value !== stored;
      chosen = thumb.value as Verdict;
      form.hidden = false;
      show();
      // The thumb counts at once, as most people write nothing.
      if (isNews) void save({ verdict: chosen });
    });
  }
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!chosen) return;
    const words = { comment: comment.value, correction: chosen === "down" ? correction.value : null };
    if ((await save({ verdict: chosen, ...words })) === "saved") close();
  });
  // The thanks were for the thumb, and would suggest that the words had been sent too.
  form.addEventListener("input", () => show());
  form.addEventListener("keydown", (event) => {
    // Outside the shadow root the page cannot tell that this is typing, and would run its shortcuts.
    event.stopPropagation();
    if (event.key === "Escape") close();
    if (event.key === "Enter" && (event.metaKey || event.ctrlKey)) form.requestSubmit();
  });
  one(".close").addEventListener("click", close);
  show();
  return root;
}

/**
 * Asks what a user made of one answer. It shows nothing without a token.
 *
 *     <script type="module" src="http://127.0.0.1:4700/feedback.js"></script>
 *     <thumbwheel-feedback token="…"></thumbwheel-feedback>
 */
class FeedbackElement extends HTMLElement {
  static observedAttributes = ["token"];

  readonly #root = this.attachShadow({ mode: "open" });

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
  }

  attributeChangedCallback(_name: string, before: string | null, token: string | null): void {
    if (token === before) return;
    const announce = (detail: Opinion): void => {
      this.dispatchEvent(new CustomEvent(TAG, { detail, bubbles: true, composed: true }));
    };
    this.#root.replaceChildren(...(token && projectOf(token) ? [controlsFor(token, announce)] : []));
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, FeedbackElement);
