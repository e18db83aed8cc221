import { useRef, useState } from "react";
import { useBeforeUnload } from "react-router";
import { toast } from "sonner";
import { messageOf } from "../../../shared/errors.ts";

/** Something done to logs of the inbox, which takes them off the list. */
export interface Deed {
  logIds: string[];
  words: string;
  /** Where to see what came of it. */
  link?: { to: string; label: string };
  /** Absent where it has been done already. */
  write?: () => Promise<unknown>;
  undo: () => Promise<unknown>;
}

export interface Triage {
  /** Logs that are off the list while their write is on its way. */
  leaving: string[];
  last: Deed | undefined;
  act(deed: Deed): void;
  undo(): void;
}

/** Writes go one at a time and in order, so that an undo never overtakes what it undoes. */
export function useTriage(onUndone: (deed: Deed) => void): Triage {
  const [past, setPast] = useState<Deed[]>([]);
  const [pending, setPending] = useState<Deed[]>([]);
  const writes = useRef<Promise<unknown>>(Promise.resolve());
  const without = (deed: Deed) => (deeds: Deed[]) => deeds.filter((other) => other !== deed);

  function enqueue(write: () => Promise<unknown>, onFailure: () => void): Promise<unknown> {
    writes.current = writes.current.then(write).catch((error: unknown) => {
      toast.error(`That was not saved. ${messageOf(error)}`);
      onFailure();
    });
    return writes.current;
  }

  useBeforeUnload((event) => {
    if (pending.length > 0) event.preventDefault();
  });

  const last = past.at(-1);
  return {
    leaving: pending.flatMap(({ logIds }) => logIds),
    last,
    act(deed) {
      setPast((deeds) => [...deeds, deed]);
      if (!deed.write) return;
      setPending((deeds) => [...deeds, deed]);
      void enqueue(deed.write, () => setPast(without(deed))).then(() => setPending(without(deed)));
    },
    undo() {
      if (!last) return;
      setPast(without(last));
      void enqueue(
        () => last.undo().then(() => onUndone(last)),
        () => setPast((deeds) => [...deeds, last]),
      );
    },
  };
}
