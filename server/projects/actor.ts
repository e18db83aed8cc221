import { AsyncLocalStorage } from "node:async_hooks";

/** On whose behalf work is done. */
export interface Actor {
  /** As the audit trail names them. */
  label: string;
  /** The name to put on a review or a dataset version, given the one that the caller asked for. */
  sign?(given: string | undefined): string;
}

const actors = new AsyncLocalStorage<Actor>();

export function actingAs<Value>(actor: Actor, work: () => Value): Value {
  return actors.run(actor, work);
}

/** The author to record. Where the caller is known, they cannot choose another. */
export function signedName<Given extends string | null | undefined>(given: Given): string | Given {
  return actors.getStore()?.sign?.(given ?? undefined) ?? given;
}

export function currentActor(): Actor {
  return actors.getStore() ?? { label: "command line" };
}
