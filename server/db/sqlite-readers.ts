import { type ChildProcess, fork } from "node:child_process";
import { EventEmitter, once } from "node:events";
import type { Answer, Question } from "./sqlite-reader.ts";

const MOST_READERS = 4;
const LONGEST_IDLE_MS = 5 * 60_000;

function nextAnswer(reader: ChildProcess): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error("The process that read the database has ended."));
    reader.once("close", fail).once("message", (answer: Answer) => {
      reader.off("close", fail);
      resolve(answer);
    });
  });
}

/**
 * Runs reads that may be slow in processes of their own, which are started as they are needed. Not in threads:
 * better-sqlite3 cannot interrupt a query, so the only way to cancel one is to end its process.
 */
export class SqliteReaders {
  readonly #path: string;
  readonly #all = new Set<ChildProcess>();
  readonly #idle = new Map<ChildProcess, NodeJS.Timeout>();
  readonly #events = new EventEmitter().setMaxListeners(0);
  #isClosed = false;

  constructor(path: string) {
    this.#path = path;
  }

  async query(question: Question, signal: AbortSignal): Promise<{ rows: unknown[] }> {
    signal.throwIfAborted();
    while (this.#idle.size === 0 && this.#all.size >= MOST_READERS)
      await once(this.#events, "room", { signal });
    if (this.#isClosed) throw new Error("The database has been closed.");
    const [reader = this.#start()] = this.#idle.keys();
    this.#engage(reader);
    const cancel = (): void => void reader.kill("SIGKILL");
    signal.addEventListener("abort", cancel);
    try {
      reader.send(question);
      const answer = await nextAnswer(reader);
      if (!reader.killed) this.#rest(reader);
      if ("rows" in answer) return answer;
      throw Object.assign(new Error(answer.message), { code: answer.code });
    } finally {
      signal.removeEventListener("abort", cancel);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const reader of this.#all) reader.kill("SIGKILL");
    while (this.#all.size > 0) await once(this.#events, "room");
  }

  #start(): ChildProcess {
    // The build puts that program beside every chunk of the server.
    const reader = fork(new URL("./sqlite-reader.mjs", import.meta.url), [this.#path], {
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.#all.add(reader);
    // An error, in starting it or in sending to it, is followed by its close.
    return reader
      .on("error", () => {})
      .once("close", () => {
        this.#engage(reader);
        this.#all.delete(reader);
        this.#events.emit("room");
      });
  }

  #engage(reader: ChildProcess): void {
    clearTimeout(this.#idle.get(reader));
    this.#idle.delete(reader);
  }

  #rest(reader: ChildProcess): void {
    const retire = (): void => {
      this.#engage(reader);
      reader.kill("SIGKILL");
    };
    this.#idle.set(reader, setTimeout(retire, LONGEST_IDLE_MS));
    this.#events.emit("room");
  }
}
