import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../../shared/errors.ts";
import { MB } from "../../../shared/limits.ts";
import type { GatewayStatus } from "../../../shared/logs/gateway.ts";
import { tell } from "../../base/output.ts";
import { causeOf } from "../../db/outage.ts";
import type { Db } from "../../db/types.ts";
import type { AcceptedLog } from "../../logs/ingest/accept.ts";
import { storeLogs } from "../../logs/ingest/store.ts";
import { Pricer } from "../../models/prices.ts";
import type { Operator } from "../../operator/operator.ts";
import { ensureProject } from "../../projects/projects.ts";
import { logOf, type PassedCall } from "./call-log.ts";

const MOST_CALLS = 10_000;
const MOST_TEXT = 128 * MB;
/** Calls that end within this time share a commit, which costs more than relaying several of them. */
const GATHER_MS = 250;
/** SQLite writes on the thread that relays, so a long write would hold calls up. */
const BATCH_SIZE = 200;
const RETRY_MS = [500, 2000, 8000, 20_000];
const SLOW_WRITE_MS = 5000;
const READERS_WAIT = { mostMs: 2000, stepMs: 20 };

const sizeOf = ({ requestLength, copy }: PassedCall): number => requestLength + copy.size;

/** The driver's own words. The error around them quotes the query, and so the user's text. */
const reasonOf = (error: unknown): string => messageOf(causeOf(error));

/** The calls whose logs are still to be written. No caller waits for it, so it reports its own faults. */
export class Backlog {
  readonly #db: Db;
  readonly #pricer: Pricer;
  readonly #stopping = new AbortController();
  readonly #calls: PassedCall[] = [];
  readonly #waitingIds = new Set<string>();
  readonly #underWay = new Set<Promise<unknown>>();
  #text = 0;
  #writing: Promise<void> | undefined;
  readonly #status: GatewayStatus = { waiting: 0, lost: 0, error: null };

  constructor(db: Db, operator: Operator) {
    this.#db = db;
    this.#pricer = new Pricer(operator.config.prices);
  }

  get status(): GatewayStatus {
    return { ...this.#status };
  }

  /** Takes a call that is under way, and logs it once it has ended. */
  expect(ending: Promise<PassedCall>): void {
    const added: Promise<unknown> = ending
      .then(
        (call) => this.#add(call),
        (error: unknown) => this.#lose(1, reasonOf(error)),
      )
      .then(() => this.#underWay.delete(added));
    this.#underWay.add(added);
  }

  /** Waits a little for any of these logs that is still to be written, as a caller may use its id at once. */
  async written(ids: string[]): Promise<void> {
    const { mostMs, stepMs } = READERS_WAIT;
    for (let ms = 0; ms < mostMs && ids.some((id) => this.#waitingIds.has(id)); ms += stepMs)
      await sleep(stepMs);
  }

  /** Gives each waiting log one more try. For shutdown, once the connections are closed. */
  async drain(): Promise<void> {
    this.#stopping.abort();
    await Promise.all(this.#underWay);
    await this.#writing;
    const { lost } = this.#status;
    if (lost > 0) tell("error", `Calls through the gateway that have no log: ${lost}.`, { lost });
  }

  #add(call: PassedCall): void {
    if (this.#status.waiting >= MOST_CALLS || this.#text >= MOST_TEXT) {
      this.#lose(1, "too many logs are waiting for the database");
      return;
    }
    this.#calls.push(call);
    this.#waitingIds.add(call.id);
    this.#status.waiting++;
    this.#text += sizeOf(call);
    this.#writing ??= this.#writeAll();
  }

  async #writeAll(): Promise<void> {
    while (this.#calls.length > 0) {
      if (this.#calls.length < BATCH_SIZE) await this.#pause(GATHER_MS);
      const batch = this.#calls.splice(0, BATCH_SIZE);
      const text = batch.reduce((sum, call) => sum + sizeOf(call), 0);
      const byProject = new Map<string, AcceptedLog[]>();
      for (const call of batch) {
        const logs = byProject.get(call.project) ?? [];
        try {
          logs.push(await logOf(call, this.#pricer));
          byProject.set(call.project, logs);
        } catch (error) {
          this.#lose(1, reasonOf(error));
        }
      }
      await Promise.all([...byProject].map(([project, logs]) => this.#write(project, logs)));
      for (const { id } of batch) this.#waitingIds.delete(id);
      this.#status.waiting -= batch.length;
      this.#text -= text;
    }
    this.#writing = undefined;
  }

  async #write(project: string, logs: AcceptedLog[]): Promise<void> {
    for (let tries = 0; ; tries++) {
      const isLast = tries === RETRY_MS.length || this.#stopping.signal.aborted;
      const slow = setTimeout(() => this.#report("the database is busy with another write"), SLOW_WRITE_MS);
      try {
        await this.#db.tx(async (tx) => storeLogs(tx, (await ensureProject(tx, project)).id, logs));
        if (this.#status.error) tell("info", "The gateway is storing logs again.");
        this.#status.error = null;
        return;
      } catch (error) {
        if (isLast) return this.#lose(logs.length, reasonOf(error));
        this.#report(reasonOf(error));
      } finally {
        clearTimeout(slow);
      }
      await this.#pause(RETRY_MS[tries]);
    }
  }

  #pause(ms: number | undefined): Promise<void> {
    return sleep(ms, undefined, { signal: this.#stopping.signal }).catch(() => {});
  }

  #lose(count: number, cause: string): void {
    this.#status.lost += count;
    this.#report(cause);
  }

  /** Once for each cause, as a busy gateway would otherwise flood the output. */
  #report(cause: string): void {
    const fault = `The gateway cannot store logs: ${cause.replace(/\.$/, "")}. Calls still pass.`;
    if (fault !== this.#status.error) tell("error", fault);
    this.#status.error = fault;
  }
}
