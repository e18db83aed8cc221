import { formatDifference } from "../../../shared/analysis/comparison-words.ts";
import { formatCount, formatRate, plural } from "../../../shared/format.ts";
import type { Gate, GateFailure } from "../../../shared/runs/gate.ts";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { clip } from "../../../shared/values.ts";
import { looksDerived } from "../../datasets/reading/case-ids.ts";
import { sharesTag } from "../../runs/tags.ts";
import type { CaseOutcome, Outcomes } from "../comparison/outcomes.ts";
import type { Compared } from "./comparisons.ts";

/** What the rules look at. Each part is read only if a rule asks for it. */
export interface Evidence {
  run: RunDetail;
  compared?: Compared;
  /** The run is to become the baseline that does not exist yet. */
  isFirstBaseline: boolean;
  outcomes(by: "checks" | "reviews"): Promise<Outcomes>;
  /** Whether any check, the suite's or a case's own, was meant to decide a result. */
  hasChecks(): Promise<boolean>;
  /** The start of these cases' inputs, by id. */
  inputs(caseIds: string[]): Promise<Map<string, string>>;
}

/** One entry for each condition that applied to the run: its failure, or `true` where it holds. */
type Findings = (GateFailure | true)[];

const CASES_NAMED = 5;
const INPUT_LENGTH = 40;

/** A case goes by the id that it was given, or else by the start of its input. */
async function naming(
  { inputs }: Evidence,
  rule: GateFailure["rule"],
  words: string,
  caseIds: string[],
): Promise<GateFailure> {
  const named = caseIds.slice(0, CASES_NAMED);
  const inputOf = await inputs(named.filter(looksDerived));
  const names = named.map((id) => {
    const input = inputOf
      .get(id)
      ?.replace(/[\s\p{Cc}]+/gu, " ")
      .trim();
    return input ? `"${clip(input, INPUT_LENGTH)}"` : id;
  });
  const others = caseIds.length > CASES_NAMED ? ` and ${formatCount(caseIds.length - CASES_NAMED)} more` : "";
  return { rule, message: `${words} (${names.join(", ")}${others})`, caseIds };
}

/** `of` counts errors too. A rule whose check or cases the run's tags left out does not apply. */
function rateRule(
  { run }: Evidence,
  found: Pick<GateFailure, "rule" | "subject">,
  least: number,
  { passed, of }: { passed: number; of: number },
): Findings {
  if (of === 0 && found.subject !== undefined && run.tags.length > 0) return [];
  if (of > 0 && passed / of >= least) return [true];
  const counts =
    of === 0
      ? "nothing was scored"
      : `${formatCount(passed)} of ${formatCount(of)} passed (${formatRate(passed / of)})`;
  const subject = found.subject === undefined ? "" : ` for "${found.subject}"`;
  return [{ ...found, message: `${counts}, and ${found.rule}${subject} is ${least}` }];
}

function overall(evidence: Evidence, { min_pass_rate: least }: Gate): Findings {
  const { passed, failed, errors } = evidence.run;
  if (least === undefined) return [];
  return rateRule(evidence, { rule: "min_pass_rate" }, least, { passed, of: passed + failed + errors });
}

function perCheck(evidence: Evidence, gate: Gate): Findings {
  return Object.entries(gate.min_check_pass_rate ?? {}).flatMap(([subject, least]) => {
    const {
      passed = 0,
      failed = 0,
      errors = 0,
    } = evidence.run.checkTotals.find(({ name }) => name === subject) ?? {};
    const counts = { passed, of: passed + failed + errors };
    return rateRule(evidence, { rule: "min_check_pass_rate", subject }, least, counts);
  });
}

async function perTag(evidence: Evidence, { min_tag_pass_rate: rates }: Gate): Promise<Findings> {
  if (!rates) return [];
  const cases = [...(await evidence.outcomes("checks")).values()];
  return Object.entries(rates).flatMap(([subject, least]) => {
    const tagged = cases.filter(({ tags = [] }) => sharesTag(tags, [subject]));
    const sum = (term: (one: CaseOutcome) => number): number =>
      tagged.reduce((all, one) => all + term(one), 0);
    const counts = { passed: sum(({ passed }) => passed), of: sum(({ scored, errors }) => scored + errors) };
    return rateRule(evidence, { rule: "min_tag_pass_rate", subject }, least, counts);
  });
}

async function required(evidence: Evidence, { required_cases: ids }: Gate): Promise<Findings> {
  if (!ids) return [];
  const { run, outcomes } = evidence;
  const cases = await outcomes("checks");
  const applying = [...new Set(ids)].filter((id) => {
    const { scored = 0, errors = 0 } = cases.get(id) ?? {};
    return run.tags.length === 0 || scored + errors > 0;
  });
  const missed = applying.filter((id) => cases.get(id)?.passed !== run.repeats);
  if (missed.length === 0) return applying.map(() => true);
  return [
    await naming(
      evidence,
      "required_cases",
      `${plural(missed.length, "required case")} did not pass`,
      missed,
    ),
  ];
}

async function againstBaseline(evidence: Evidence): Promise<Findings> {
  const { compared, isFirstBaseline } = evidence;
  if (!compared?.comparison.isBaseline) return isFirstBaseline ? [true] : [];
  const { comparison, pairing } = compared;
  const { verdict, regressions, errors, confirmation } = comparison;
  // New cases count too, or an app could fail on every one of them unnoticed.
  const inError = [...pairing.after].flatMap(([id, outcome]) => (outcome.errors > 0 ? id : []));
  const findings: Findings = [true];
  if (verdict === "worse") {
    const message = `it is worse than the baseline, by ${formatDifference(comparison)}`;
    findings.push({ rule: "baseline", message, caseIds: regressions });
  }
  if (inError.length > errors.base) {
    const rise = `errors rose from ${formatCount(errors.base)} to ${plural(inError.length, "case")}`;
    findings.push(await naming(evidence, "baseline", rise, inError));
  } else if (comparison.compared === 0) {
    findings.push({
      rule: "baseline",
      message: "no case was scored by a check both here and in the baseline",
    });
  }
  if (confirmation?.confirmed.length) {
    const { confirmed, reruns } = confirmation;
    const words = `${plural(confirmed.length, "regression")} held in ${plural(reruns, "fresh re-run")}`;
    findings.push(await naming(evidence, "confirm", words, confirmed));
  }
  return findings;
}

function errorCap({ run: { errors } }: Evidence, { max_errors: most }: Gate): Findings {
  if (most === undefined || errors <= most) return [];
  return [{ rule: "max_errors", message: `${plural(errors, "error")}, and max_errors is ${most}` }];
}

async function rejectedCap(evidence: Evidence, { max_rejected: most }: Gate): Promise<Findings> {
  const { run, outcomes } = evidence;
  if (most === undefined || run.review.down <= most) return [];
  const ids = [...(await outcomes("reviews"))].flatMap(([id, { passed, scored }]) =>
    passed < scored ? id : [],
  );
  const words = `${plural(run.review.down, "answer")} that a reviewer rejected came back`;
  return [await naming(evidence, "max_rejected", words, ids)];
}

function strictly({ run: { failed, errors } }: Evidence, gate: Gate): Findings {
  const findings: Findings = [];
  if (failed > 0) findings.push({ rule: "failed", message: `${plural(failed, "answer")} failed` });
  if (errors > 0 && gate.max_errors === undefined)
    findings.push({ rule: "errors", message: `${plural(errors, "answer")} ended in an error` });
  return findings;
}

async function unscored({ run, hasChecks }: Evidence): Promise<Findings> {
  if (run.passed + run.failed > 0 || run.unscored === 0 || !(await hasChecks())) return [];
  const cause = 'a check skips a case where its value is blank, as "expected" is if no column is named so';
  return [{ rule: "unscored", message: `the checks scored nothing (${cause})` }];
}

/** The rules that a finished run breaks. Until one that applies says how many may fail, none may. */
export async function brokenRules(evidence: Evidence, gate: Gate = {}): Promise<GateFailure[]> {
  const onPasses = [
    ...(await againstBaseline(evidence)),
    ...overall(evidence, gate),
    ...perCheck(evidence, gate),
    ...(await perTag(evidence, gate)),
    ...(await required(evidence, gate)),
  ];
  return [
    ...(await unscored(evidence)),
    ...(onPasses.length > 0 ? onPasses : strictly(evidence, gate)),
    ...errorCap(evidence, gate),
    ...(await rejectedCap(evidence, gate)),
  ].filter((finding) => finding !== true);
}
