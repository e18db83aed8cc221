type Level = "debug" | "info" | "warn" | "error";

/** Names, counts and a fault. Never a user's text, a path that holds ids, or a header. */
interface Facts {
  error?: unknown;
  [name: string]: unknown;
}

export type Outlet = (level: Level, message: string, facts?: Facts) => void;

const plain: Outlet = (level, message) => {
  if (level !== "debug") console.error(message);
};

let outlet = plain;

/** Tells the operator what a server or worker has met. It is not called a log, as that word is taken. */
export const tell: Outlet = (level, message, facts) => outlet(level, message, facts);

/** Sends all that is told during `work` to this outlet. */
export async function tellingTo<Value>(chosen: Outlet, work: () => Promise<Value>): Promise<Value> {
  outlet = chosen;
  try {
    return await work();
  } finally {
    outlet = plain;
  }
}
