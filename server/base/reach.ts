import { UserError } from "../../shared/errors.ts";

/** What a definition may touch. It depends on who wrote it. */
export interface Reach {
  /** Local files, and so code. */
  files: boolean;
  /** Throws unless a request may go to this address. Ask again for each redirect. */
  requireHost(url: URL): void;
}

/** For a file that the operator named on the command line. */
export const OPERATORS_REACH: Reach = { files: true, requireHost: () => undefined };

export function listedReach(hosts: string[]): Reach {
  const origins = new Set(hosts.map((host) => new URL(host).origin));
  return {
    files: false,
    requireHost({ origin }) {
      if (origins.has(origin)) return;
      const remedy = 'Whoever runs the server can add it to "hosts" in thumbwheel.yaml.';
      throw new UserError(`This server may not send requests to ${origin}. ${remedy}`, "forbidden");
    },
  };
}
