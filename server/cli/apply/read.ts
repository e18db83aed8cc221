import { UserError } from "../../../shared/errors.ts";
import { knowledgeWarnings } from "../../apps/knowledge.ts";
import { Environment } from "../../base/environment.ts";
import { suggest } from "../../base/suggest.ts";
import { caseHashesIn } from "../../datasets/sync/hashes.ts";
import { freezeProviders } from "../../models/frozen-providers.ts";
import type { Store } from "../../projects/store.ts";
import { gateBasisOf } from "../../runs/suite/gate-outcomes.ts";
import { columnsOf, knowledgeIn, outlineOf } from "../../runs/suite/run-suite.ts";
import type { Release, ReleasedApp } from "../../serving/release.ts";
import { compileSuite } from "../../suites/compile.ts";
import type { Suite } from "../../suites/suite-file.ts";
import { sayWarning } from "../common/terminal.ts";

export interface ApplyFlags {
  label?: string;
  app?: string[];
  appVersion?: string;
  requireGate?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const UNKNOWN_COLUMNS = { names: {}, columns: [], hasInput: true, anyColumn: true };

async function appsOf(
  store: Store,
  suite: Suite,
  flags: ApplyFlags,
  wanted?: string[],
): Promise<ReleasedApp[]> {
  const { definition, dataset } = suite;
  const environment = new Environment(process.env);
  const columns = await outlineOf(store, suite).then(
    (held) => columnsOf(suite, held),
    (error: unknown) => {
      // A suite without cases has no dataset, and its templates may read anything that a request gives.
      if (error instanceof UserError && error.code === "not_found") return UNKNOWN_COLUMNS;
      throw error;
    },
  );
  // What is crawled is stored with the release, and not before.
  const knowledge = { ...(await knowledgeIn(store)), save: async () => undefined };
  const { candidates } = await compileSuite(
    { ...suite, definition: { ...definition, checks: [], judge: undefined } },
    // As in a replay, no model is called, so no provider's key is needed.
    { ...columns, environment, knowledge, apps: wanted, appVersion: flags.appVersion, replay: true },
  );
  const { timeout, retries } = definition;
  const { input: inputName }: { input?: string } = columns.names;
  const setting = { ...freezeProviders(definition, { environment }), inputName, timeout, retries };
  const casesInFile = flags.requireGate && suite.cases ? await caseHashesIn(suite.cases.source) : undefined;
  const gate = flags.requireGate ? { dataset, basis: gateBasisOf(definition), casesInFile } : undefined;
  return candidates.map(({ app }) => {
    if (gate && suite.convertedFrom && !suite.cases)
      sayWarning(`${app.name} has no tests to pass. Add some, or name the others with --app.`);
    for (const warning of knowledgeWarnings(app)) sayWarning(warning);
    const knowledge = app.knowledge?.map(({ toSave }) => toSave) ?? [];
    return { name: app.name, definition: app.definition, setting, gate, knowledge };
  });
}

/** Compiles the apps of a file's suites, so that every fault is found before anything is stored. */
export async function releaseOf(store: Store, suites: Suite[], flags: ApplyFlags): Promise<Release> {
  const namesIn = ({ definition }: Suite): string[] => definition.apps.flatMap(({ name }) => name ?? []);
  const names = suites.flatMap(namesIn);
  const isSeveral = suites.length > 1;
  const unknown = isSeveral ? flags.app?.find((name) => !names.includes(name)) : undefined;
  if (unknown)
    throw new UserError(`The file has no app "${unknown}". ${suggest(unknown, names, "Its apps are")}`);

  const apps: ReleasedApp[] = [];
  for (const suite of suites) {
    const wanted = isSeveral ? flags.app?.filter((name) => namesIn(suite).includes(name)) : flags.app;
    if (wanted?.length !== 0) apps.push(...(await appsOf(store, suite, flags, wanted)));
  }
  return { apps, label: flags.label };
}
