import type { Environment } from "../base/environment.ts";
import { withoutReasoning } from "./answer.ts";

/** Passes on a reply's words as they arrive, less its reasoning and any secret, wherever the pieces are cut. */
export class LiveText {
  readonly #onText: (text: string) => void;
  readonly #environment: Environment;
  #held = "";
  #isPastReasoning = false;
  #sent = "";

  constructor(onText: (text: string) => void, environment: Environment) {
    this.#onText = onText;
    this.#environment = environment;
  }

  get hasSent(): boolean {
    return this.#sent !== "";
  }

  /** Forgets a try that failed before anything was sent. */
  restart(): void {
    this.#held = "";
    this.#isPastReasoning = false;
  }

  add(piece: string): void {
    this.#held += piece;
    if (!this.#isPastReasoning) {
      const words = "<think>".startsWith(this.#held.trimStart()) ? "" : withoutReasoning(this.#held);
      if (!words) return;
      this.#held = words;
      this.#isPastReasoning = true;
    }
    const masked = this.#environment.mask(this.#held);
    const safe = this.#environment.safeLength(masked);
    this.#held = masked.slice(safe);
    this.#send(masked.slice(0, safe));
  }

  /** Sends what is left of the whole text, which is all of it where the reply did not come as a stream. */
  finish(whole: string): void {
    if (whole.startsWith(this.#sent)) this.#send(whole.slice(this.#sent.length));
  }

  #send(text: string): void {
    this.#sent += text;
    if (text) this.#onText(text);
  }
}
