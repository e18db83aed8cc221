import { useEffect, useState, useSyncExternalStore } from "react";
import { useBeforeUnload } from "react-router";
import { toast } from "sonner";
import { POLL_MS } from "../../api/query-client.ts";
import { refreshQueue } from "../../api/queue.ts";
import { REFRESH_PAUSE_MS } from "../../api/reviews.ts";
import { useProject } from "../../paths.ts";
import { Deck, type DeckEvents, type DeckSource, type DeckState } from "./deck.ts";

const FAILURES = {
  save: {
    title: "Your review was not saved",
    next: "The answer is back in the queue, with all that you typed.",
  },
  undo: { title: "Your review could not be taken back", next: "" },
};

/** At the top, where it does not cover the buttons. */
export function showFailure(title: string, description: string): void {
  toast.error(title, { id: title, description, duration: 10_000, position: "top-center" });
}

function eventsFor(project: string): DeckEvents {
  let refresh: ReturnType<typeof setTimeout> | undefined;
  return {
    onWritten() {
      clearTimeout(refresh);
      refresh = setTimeout(() => refreshQueue(project), REFRESH_PAUSE_MS);
    },
    onFailure: (what, error) => showFailure(FAILURES[what].title, `${error.message} ${FAILURES[what].next}`),
  };
}

export interface Sitting<Item, Choice> extends DeckState<Item, Choice> {
  deck: Deck<Item, Choice>;
  /** Skipped ones included. */
  waiting: number | undefined;
  given: number;
  skipped: number;
}

/** The source is read once, so give the component a key that changes with it. */
export function useSitting<Item, Choice>(source: DeckSource<Item, Choice>): Sitting<Item, Choice> {
  const project = useProject();
  const [deck] = useState(() => new Deck({ ...source, ...eventsFor(project) }));
  const state = useSyncExternalStore(deck.subscribe, deck.getState);
  const isEmpty = state.upcoming.length === 0;

  // A run in progress, or a new one, fills an empty queue again.
  useEffect(() => {
    if (!isEmpty) return;
    deck.topUp();
    const timer = setInterval(() => document.hidden || deck.topUp(), POLL_MS.idle);
    return () => clearInterval(timer);
  }, [deck, isEmpty]);

  useBeforeUnload((event) => {
    if (state.writing > 0) event.preventDefault();
  });

  const skipped = state.past.filter(({ choice }) => choice === null).length;
  const waiting = state.stored === undefined ? undefined : Math.max(0, state.stored - state.leaving);
  return { ...state, deck, waiting, skipped, given: state.past.length - skipped };
}
