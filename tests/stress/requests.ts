import { addAdmin } from "../support/sign-in.ts";
import { sendGeneratedRequests } from "./generated-requests.ts";
import { complaintsOf, withSite } from "./site.ts";

export function requests({ rounds = 60, seed, only, ...options }) {
  return withSite(options, async (site) => {
    await site.seed(3);
    const server = await site.serve();
    const admin = await addAdmin({ run: (args) => site.start(args).finished }, server.url);
    const outcome = await sendGeneratedRequests({ url: server.url, admin, seed, rounds, only });
    const { sent, successes, operations, neverSucceeded, faults } = outcome;
    const refused = neverSucceeded.map(
      ({ method, path }) => `${method} ${path.replace(/.*\{project\}/, "P")}`,
    );
    return {
      notes: [
        `${sent} requests to ${operations} operations, of which ${successes} succeeded`,
        `${refused.length} operations refused them all: ${refused.join(", ")}`,
      ],
      faults: [...faults, ...complaintsOf(server)],
    };
  });
}
