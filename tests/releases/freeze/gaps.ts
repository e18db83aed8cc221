import { ROLES, SCOPES } from "../../../shared/access/roles.ts";
import { kindOfApp, STORED_APP_KINDS } from "../../../shared/apps/app.ts";
import { CHECK_KINDS } from "../../../shared/checks/check-kinds.ts";
import { CASE_ORIGINS } from "../../../shared/datasets/case.ts";
import { inboxStateSchema } from "../../../shared/feedback/inbox.ts";
import { resultStatusSchema } from "../../../shared/runs/run.ts";

const KINDS = {
  "api_keys.scope": SCOPES,
  "logins.provider_id": ["credential", "oidc"],
  "members.role": ROLES,
  "cases.origin": CASE_ORIGINS,
  "results.status": resultStatusSchema.options,
  "reactions.state": inboxStateSchema.options,
  "runs.status": ["running", "finished", "stopped"],
  // Reviews and feedback have tables of their own.
  "scores.source": ["check", "api"],
  "reviews.verdict": ["up", "down", null],
  "feedback.verdict": ["up", "down"],
  "verdicts.verdict": ["up", "down", "disputed"],
  "live_results.outcome": ["passed", "failed", "errors", "waiting", "inapplicable", "overBudget"],
  "alerts.type": ["check.fell", "schedule.worse", "schedule.failed"],
};

/** The tables that are empty, and the kinds of row that are missing. */
export function gapsIn(rows, database) {
  const lacking = (what, wanted, found) =>
    wanted.filter((kind) => !found.includes(kind)).map((kind) => `${what} is never ${kind}`);
  const definitions = (table) => rows[table].map(({ definition }) => JSON.parse(definition));
  const isUsed = (table) => database === "sqlite" || table !== "pending_wipes";
  return [
    ...Object.keys(rows)
      .filter((table) => rows[table].length === 0 && isUsed(table))
      .map((table) => `${table} is empty`),
    ...Object.entries(KINDS).flatMap(([place, kinds]) => {
      const [table, column] = place.split(".");
      return lacking(
        place,
        kinds,
        rows[table].map((row) => row[column]),
      );
    }),
    ...lacking("an app", STORED_APP_KINDS, definitions("app_versions").map(kindOfApp)),
    ...lacking("a check", CHECK_KINDS, definitions("check_versions").flatMap(Object.keys)),
  ];
}
