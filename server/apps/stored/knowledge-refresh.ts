import { eq, max } from "drizzle-orm";
import { z } from "zod";
import { type KnowledgeStatus, knowledgeSchema } from "../../../shared/apps/knowledge.ts";
import { UserError } from "../../../shared/errors.ts";
import type { Db, Reader } from "../../db/types.ts";
import type { Job, JobContext } from "../../jobs/types.ts";
import { refreshIfRequested, requestRefresh, stateOfCrawl } from "../../knowledge/refresh.ts";
import { inlinePart, nameOfEntry } from "../../knowledge/sources/parts.ts";
import { siteOf } from "../../knowledge/sources/site.ts";
import { findCrawl, findListing } from "../../knowledge/store.ts";
import { knowledgeTables } from "../../knowledge/tables.ts";
import type { Operator } from "../../operator/operator.ts";
import { listLabels } from "../labels.ts";
import { findVersion, type StoredVersion } from "../references.ts";
import { appTables } from "../tables.ts";
import { setupOfVersion } from "./compile.ts";

type Services = Pick<JobContext, "db" | "operator" | "jobs">;

/** A version's knowledge, read without compiling the app, which might crawl. */
async function entriesOf(operator: Operator, version: StoredVersion) {
  const { scheduleOfEntry } = await import("../../knowledge/schedule.ts");
  const definitions = z.array(knowledgeSchema).safeParse(version.definition.knowledge).data ?? [];
  if (definitions.length === 0) return [];
  const setup = setupOfVersion(operator, version);
  return definitions.map((definition, index) => {
    const { web } = definition.source;
    const site = web && siteOf(web, setup.scope.at("knowledge", index, "source", "web"));
    return {
      definition,
      name: nameOfEntry(definition, index),
      site,
      schedule: scheduleOfEntry(definition),
      setup,
    };
  });
}

export async function knowledgeStatus(
  db: Reader,
  operator: Operator,
  projectId: number,
  version: StoredVersion,
): Promise<KnowledgeStatus[]> {
  const statuses: KnowledgeStatus[] = [];
  for (const { definition, name, site, schedule } of await entriesOf(operator, version)) {
    const crawl = site && (await findCrawl(db, projectId, site.key));
    const hashes = [definition.source.files_hash ?? [], crawl?.hash ?? []].flat();
    const stored = await Promise.all(hashes.map((hash) => findListing(db, projectId, hash)));
    const listings = [inlinePart(definition, name).listing, ...stored.flatMap((listing) => listing ?? [])];
    statuses.push({
      name,
      documents: listings.flatMap(({ documents }) => documents.map(({ hash: _, ...document }) => document)),
      skipped: listings.flatMap(({ skipped }) => skipped),
      crawl: site ? stateOfCrawl(crawl, schedule) : null,
    });
  }
  return statuses;
}

export const crawlKnowledge: Job<{ projectId: number; version: string }> = {
  name: "crawl-knowledge",
  concurrency: 2,
  async work({ projectId, version }, { db, operator, signal }) {
    for (const { site, setup } of await entriesOf(operator, await findVersion(db, projectId, version))) {
      const mask = (text: string): string => setup.environment.mask(text);
      if (site) await refreshIfRequested(db, projectId, site, { reach: setup.reach, signal, mask });
    }
  },
};

/** Has a version's sites crawled again in the background. Gives how many it asked for. */
export async function refreshKnowledge(
  { db, operator, jobs }: Services,
  projectId: number,
  version: StoredVersion,
  { onlyDue = false } = {},
): Promise<number> {
  let count = 0;
  for (const { site, schedule } of await entriesOf(operator, version)) {
    if (!site) continue;
    const { nextAt, refreshing } = stateOfCrawl(await findCrawl(db, projectId, site.key), schedule);
    if (onlyDue && (refreshing || !nextAt || new Date(nextAt) > new Date())) continue;
    await requestRefresh(db, projectId, site);
    count++;
  }
  if (count > 0) await jobs.send(crawlKnowledge, { projectId, version: `${version.app}@${version.number}` });
  return count;
}

/** Each app's newest version, and those with a label. A schedule of any other has lapsed. */
async function versionsInUse(db: Db, projectId: number): Promise<Set<string>> {
  const { apps, appVersions } = appTables(db);
  const newest = await db
    .select({ app: apps.name, version: max(appVersions.number) })
    .from(appVersions)
    .innerJoin(apps, eq(apps.id, appVersions.appId))
    .where(eq(apps.projectId, projectId))
    .groupBy(apps.name);
  return new Set(
    [...newest, ...(await listLabels(db, projectId))].map(({ app, version }) => `${app}@${version}`),
  );
}

export const refreshDueKnowledge: Job = {
  name: "refresh-due-knowledge",
  everySeconds: 60,
  async work(_, services) {
    const { db } = services;
    const { knowledgeCrawls } = knowledgeTables(db);
    for (const { projectId } of await db
      .selectDistinct({ projectId: knowledgeCrawls.projectId })
      .from(knowledgeCrawls)) {
      for (const reference of await versionsInUse(db, projectId)) {
        try {
          await refreshKnowledge(services, projectId, await findVersion(db, projectId, reference), {
            onlyDue: true,
          });
        } catch (error) {
          // Such as a variable that this server lacks. The version's status gives the same fault to whoever asks.
          if (!(error instanceof UserError)) throw error;
        }
      }
    }
  },
};
