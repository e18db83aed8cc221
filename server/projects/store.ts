import type { Db } from "../db/types.ts";
import { getProject } from "./projects.ts";

/** Where an operation is performed: beside the database, in a command's own process or in a server's. */
export interface Place {
  db: Db;
  project: string;
  /** The command opened the database itself. What came through HTTP is never the operator's. */
  isOperators: boolean;
}

/**
 * One step that a command takes on a project's data. It takes and gives plain JSON, or gives a stream of bytes.
 * Whatever its input names, it must look for within the project. `http/cli/operations.ts` lists those that are served.
 */
export interface Operation<Input, Output> {
  /** An upload is a write whose input may have a `source` of cases, of any size. */
  kind: "read" | "write" | "upload";
  name: string;
  perform(place: Place, input: Input): Promise<Output>;
  /** Restores what JSON has turned into text. */
  revive?(sent: Output): Output;
  /** Doing it again would do more, so it is not sent again when its reply is lost. */
  isOnce?: boolean;
}

export function operation<Input, Output>(
  kind: Operation<Input, Output>["kind"],
  name: string,
  perform: Operation<Input, Output>["perform"],
  options: Pick<Operation<Input, NoInfer<Output>>, "revive" | "isOnce"> = {},
): Operation<Input, Output> {
  return { kind, name, perform, ...options };
}

export async function projectIdAt({ db, project }: Place): Promise<number> {
  return (await getProject(db, project)).id;
}

/** One project's data as commands see it, whether in a database or behind a server. */
export interface Store {
  project: string;
  /** Where there is one, what is done for every case goes straight to it. */
  db?: Db;
  /** The server's address, where there is one. */
  url?: string;
  call<Input, Output>(operation: Operation<Input, Output>, input: Input): Promise<Output>;
}

export function databaseStore(db: Db, project: string, { isOperators = true } = {}): Store {
  return { project, db, call: ({ perform }, input) => perform({ db, project, isOperators }, input) };
}
