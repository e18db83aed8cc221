import type { Calibration, JudgedAnswer, Sample } from "../../shared/analysis/calibration.ts";
import {
  calibrationConclusion,
  changeFigures,
  correctedWords,
  formatKappa,
  leftOutWords,
  measuredWords,
  pickedWarning,
} from "../../shared/analysis/calibration-words.ts";
import { formatCount, formatInterval, formatRate } from "../../shared/format.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Agreement } from "../../shared/statistics/agreement.ts";
import type { Interval } from "../../shared/statistics/rate.ts";
import { calibrateCheck } from "../analysis/calibration/operations.ts";
import type { Store } from "../projects/store.ts";
import { VERDICT_INK } from "./common/comparison-lines.ts";
import { linkTo } from "./common/links.ts";
import { ink, oneLine, print, printJson, table } from "./common/terminal.ts";
import { runNamed, withStored } from "./storage/lookup.ts";

export interface CalibrateFlags {
  check?: string;
  sample: Sample;
  project?: string;
  json?: boolean;
}

const DISAGREEMENTS_SHOWN = 5;

function figuresOf({ tpr, tprInterval, tnr, tnrInterval, kappa }: Agreement): string[] {
  const rate = (value: number | null, interval: Interval | null): string =>
    interval ? `${formatRate(value)} ${ink.dim(`(${formatInterval(interval)})`)}` : "–";
  return [rate(tpr, tprInterval), rate(tnr, tnrInterval), formatKappa(kappa)];
}

function matrixLines(calibration: Calibration): string[] {
  const { tp, fn, fp, tn } = calibration;
  const [tpr, tnr, kappa] = figuresOf(calibration);
  const rows = [
    ["Reviewers", "Passed", "Failed"].map(ink.dim),
    ["approved", formatCount(tp), formatCount(fn)],
    ["rejected", formatCount(fp), formatCount(tn)],
  ];
  return ["", table(rows), "", `TPR ${tpr}   TNR ${tnr}   kappa ${kappa}`];
}

function changeLines({ change, check }: Calibration): string[] {
  if (!change) return [];
  const { from, verdict, before, after } = change;
  const rows = [
    ["", "TPR", "TNR", "Kappa"].map(ink.dim),
    [`v${from.version}, run ${from.number}`, ...figuresOf(before)],
    [`v${check.version}`, ...figuresOf(after)],
  ];
  const said = `v${check.version} against v${from.version}: ${ink.bold(VERDICT_INK[verdict](verdict))}.`;
  return ["", `${said} ${changeFigures(change)}`, table(rows)];
}

function disagreementLines(answers: JudgedAnswer[], total: number): string[] {
  if (total === 0) return [];
  const lines = answers.flatMap(({ inputPreview, outputPreview, passed, reason, comment }) => [
    `  ${oneLine(inputPreview, 50)} ${ink.dim("→")} ${oneLine(outputPreview, 60)}`,
    `    ${passed ? "passed" : "failed"}${reason ? ink.dim(`: ${oneLine(reason, 200)}`) : ""}`,
    `    but ${passed ? "rejected" : "approved"}${comment ? ink.dim(`: ${oneLine(comment, 200)}`) : ""}`,
  ]);
  const others = total - answers.length;
  return [
    "",
    ink.bold("Disagreements"),
    ...lines,
    ...(others > 0 ? [ink.dim(`  and ${formatCount(others)} more`)] : []),
  ];
}

async function describe(
  store: Store,
  calibration: Calibration & { disagreements: JudgedAnswer[] },
): Promise<string[]> {
  const { check, run, reviews, measurement, fn, fp, disagreements } = calibration;
  const [headline, figures] = calibrationConclusion(calibration);
  const [warning, leftOut] = [pickedWarning(calibration), leftOutWords(calibration)];
  const audit = `Review a random sample: ${ink.cyan(await linkTo(store, `review?mode=audit&runs=${run.id}`))}`;
  return [
    ink.dim(`${oneLine(check.name, 100)} v${check.version} in run ${run.number}`),
    `${ink.bold(headline)} ${figures}`,
    ...(measurement && measurement.reviews > reviews
      ? [ink.dim(`Over all of its runs and reviews, it is ${measuredWords(measurement)}.`)]
      : []),
    ...(reviews > 0 ? matrixLines(calibration) : []),
    ...(leftOut ? [ink.dim(leftOut)] : []),
    "",
    correctedWords(calibration),
    ...(warning ? [`${ink.yellow("!")} ${warning}`, `  ${audit}`] : reviews === 0 ? [audit] : []),
    ...changeLines(calibration),
    ...disagreementLines(disagreements, fn + fp),
    "",
    `On screen: ${ink.cyan(await linkTo(store, `calibration?${new URLSearchParams({ run: run.id, check: check.name })}`))}`,
  ];
}

export function calibrateRun(id: string, { check, sample, project, json }: CalibrateFlags): Promise<void> {
  return withStored(async (storage) => {
    const { store, run } = await runNamed(storage, id, project);
    const limit = json ? LIMITS.pageSize : DISAGREEMENTS_SHOWN;
    const calibration = await store.call(calibrateCheck, { run: run.id, check, sample, limit });
    if (json) return printJson(calibration);
    print((await describe(store, calibration)).join("\n"));
  });
}
