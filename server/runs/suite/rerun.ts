import { type Execution, execute, type Lane } from "../runner.ts";
import type { NewResult, RunStore } from "../store.ts";

/** Asks some of a run's cases once more. The answers are not stored, so the run's totals stay as they were. */
export async function rerunCases(
  execution: Execution,
  lane: Lane,
  caseIds: string[],
  repeat: number,
): Promise<NewResult[]> {
  const wanted = new Set(caseIds);
  const results: NewResult[] = [];
  const store: RunStore = {
    ...execution.store,
    async *pending(run) {
      for await (const item of execution.store.cases(run))
        if (wanted.has(item.case.id)) yield { ...item, repeats: [repeat] };
    },
    save: async (result) => void results.push(result),
    synced: undefined,
    beat: async () => {},
    end: async () => {},
  };
  const { stoppedBy } = await execute({ ...execution, lanes: [lane], store });
  if (stoppedBy) throw stoppedBy;
  return results;
}
