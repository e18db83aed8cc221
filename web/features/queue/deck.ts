import type { CountedPage } from "../../../shared/review/queue.ts";

type Undo = () => Promise<void>;

export interface DeckSource<Item, Choice> {
  keyOf: (item: Item) => string;
  /** What the server holds to be waiting, in its order. */
  fetchPage: (cursor: string | undefined) => Promise<CountedPage<Item>>;
  /** Gives the function that takes the choice back. */
  save: (item: Item, choice: Choice) => Promise<Undo>;
}

export interface DeckEvents {
  onWritten: () => void;
  onFailure: (what: "save" | "undo", error: Error) => void;
}

export interface Step<Item, Choice> {
  item: Item;
  /** Null for a skip. */
  choice: Choice | null;
  /** Absent until the choice is saved. */
  undo?: Undo;
}

export interface DeckState<Item, Choice> {
  /** The first is on screen. */
  upcoming: Item[];
  past: Step<Item, Choice>[];
  /** The server has more than `upcoming`, or has not been asked yet. */
  hasMore: boolean;
  /** How many wait on the server, skipped ones included. Undefined until it has said. */
  stored: number | undefined;
  /** What the writes that are under way will take from `stored`. */
  leaving: number;
  writing: number;
  error: Error | undefined;
}

/** So many are loaded ahead of their turn, and keep their places when the deck is topped up. */
export const AHEAD = 4;
const LOW = 8;
const ENOUGH = 20;

/**
 * What a reviewer goes through in a sitting. A choice moves on at once, and is saved behind it. Requests go out
 * one at a time and in order, so an undo never overtakes its verdict, and each count holds every earlier write.
 */
export class Deck<Item, Choice> {
  #state: DeckState<Item, Choice> = {
    upcoming: [],
    past: [],
    hasMore: true,
    stored: undefined,
    leaving: 0,
    writing: 0,
    error: undefined,
  };
  #requests = Promise.resolve();
  #isToppingUp = false;
  readonly #listeners = new Set<() => void>();
  readonly #source: DeckSource<Item, Choice> & DeckEvents;

  constructor(source: DeckSource<Item, Choice> & DeckEvents) {
    this.#source = source;
  }

  readonly getState = (): DeckState<Item, Choice> => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Null skips the item. */
  choose(item: Item, choice: Choice | null): void {
    const [first, ...upcoming] = this.#state.upcoming;
    // A second press may come before the screen has moved on, and is not meant for an item that nobody has seen.
    if (first !== item) return;
    const step: Step<Item, Choice> = { item, choice };
    this.#set({ upcoming, past: [...this.#state.past, step] });
    if (choice !== null) this.#write(1, () => this.#save(step, choice));
    if (upcoming.length < LOW && this.#state.hasMore) this.topUp();
  }

  undo(): void {
    const { past, upcoming } = this.#state;
    const step = past.at(-1);
    if (!step) return;
    this.#set({ past: past.slice(0, -1), upcoming: [step.item, ...upcoming] });
    if (step.choice !== null) this.#write(-1, () => this.#unsave(step));
  }

  returnToSkipped(): void {
    const { past, upcoming } = this.#state;
    const skipped = past.filter(({ choice }) => choice === null);
    this.#set({
      past: past.filter(({ choice }) => choice !== null),
      upcoming: [...upcoming, ...skipped.map(({ item }) => item)],
    });
  }

  /** Reads the list afresh, which brings in what has arrived and drops what someone else has done. */
  topUp(): void {
    if (this.#isToppingUp) return;
    this.#isToppingUp = true;
    this.#requests = this.#requests
      .then(() => this.#read())
      .catch((error: Error) => this.#set({ error }))
      .finally(() => {
        this.#isToppingUp = false;
      });
  }

  async #read(): Promise<void> {
    const { fetchPage, keyOf } = this.#source;
    const without = (items: Item[], others: Item[]): Item[] => {
      const keys = new Set(others.map(keyOf));
      return items.filter((item) => !keys.has(keyOf(item)));
    };
    const met = (): Item[] => this.#state.past.map(({ item }) => item);
    let page = await fetchPage(undefined);
    const found = [...page.items];
    while (page.nextCursor && without(found, met()).length < ENOUGH) {
      page = await fetchPage(page.nextCursor);
      found.push(...page.items);
    }
    const kept = this.#state.upcoming.slice(0, AHEAD);
    const upcoming = [...kept, ...without(found, [...met(), ...kept])];
    this.#set({ upcoming, hasMore: page.nextCursor !== null, stored: page.total, error: undefined });
  }

  /** `work` says whether it changed anything, and `taken` is what that takes from the number waiting. */
  #write(taken: number, work: () => Promise<boolean>): void {
    this.#set({ leaving: this.#state.leaving + taken, writing: this.#state.writing + 1 });
    this.#requests = this.#requests.then(work).then((isDone) => {
      const { stored = 0, leaving, writing } = this.#state;
      this.#set({ stored: stored - (isDone ? taken : 0), leaving: leaving - taken, writing: writing - 1 });
      this.#source.onWritten();
    });
  }

  async #save(step: Step<Item, Choice>, choice: Choice): Promise<boolean> {
    try {
      step.undo = await this.#source.save(step.item, choice);
      return true;
    } catch (error) {
      const { past, upcoming } = this.#state;
      // Second in line, so that what is being read does not change under the reviewer's hands.
      if (past.includes(step))
        this.#set({
          past: past.filter((other) => other !== step),
          upcoming: upcoming.toSpliced(1, 0, step.item),
        });
      this.#source.onFailure("save", error as Error);
      return false;
    }
  }

  async #unsave(step: Step<Item, Choice>): Promise<boolean> {
    try {
      await step.undo?.();
      return step.undo !== undefined;
    } catch (error) {
      const { past, upcoming } = this.#state;
      if (upcoming.includes(step.item))
        this.#set({ past: [...past, step], upcoming: upcoming.filter((item) => item !== step.item) });
      this.#source.onFailure("undo", error as Error);
      return false;
    }
  }

  #set(change: Partial<DeckState<Item, Choice>>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
}
