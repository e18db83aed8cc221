import type { GatedRun } from "../../analysis/gate/gate-runs.ts";
import { gateBasisOf } from "../../runs/suite/gate-outcomes.ts";
import type { GateOutcome } from "../../runs/tables.ts";
import type { Suite } from "../../suites/suite-file.ts";
import type { RunFlags } from "./flags.ts";

/** The flags with which a run asks less than its suite does, or asks another model. */
function weakeningFlags(
  { definition: { gate, repeats } }: Suite,
  flags: RunFlags & { tags: string[] },
  ran: GatedRun,
): string[] {
  const hasOwnBaseline = gate?.baseline !== undefined;
  const isWeaker = {
    "--tag": flags.tags.length > 0,
    "--model": flags.model !== undefined,
    "--base-url": flags.baseUrl !== undefined || ran.stored.models?.baseUrl !== undefined,
    "--no-baseline": hasOwnBaseline && flags.baseline === false,
    "--baseline": hasOwnBaseline && Boolean(flags.baseline) && flags.baseline !== gate.baseline,
    "--confirm": flags.confirm !== undefined && Boolean(gate?.confirm) && flags.confirm !== gate?.confirm,
    "--repeats": ran.stored.repeats < repeats,
  };
  return Object.entries(isWeaker).flatMap(([flag, applies]) => (applies ? flag : []));
}

/** What `apply --require-gate` will go by, for each run. */
export function gateOutcomesOf(
  suite: Suite,
  flags: RunFlags & { tags: string[] },
  gated: GatedRun[],
): { run: string; gate: GateOutcome }[] {
  const basis = gateBasisOf(suite.definition);
  return gated.map((ran) => {
    const weakening = weakeningFlags(suite, flags, ran);
    const isUntested = ran.run.passRate === null && !suite.definition.gate;
    const caveat =
      weakening.length > 0
        ? `with ${weakening.join(" and ")}`
        : isUntested
          ? "no check scored it"
          : undefined;
    return { run: ran.run.id, gate: { broken: ran.broken.map(({ message }) => message), caveat, basis } };
  });
}
