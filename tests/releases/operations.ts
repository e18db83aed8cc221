import { z } from "zod";
import { SERVED } from "../../server/http/cli/operations.ts";

/** What the CLI may send to a server, as one JSON Schema with a property for each operation. */
export function operationsSchema() {
  const inputs = Object.fromEntries([...SERVED].map(([name, { schema }]) => [name, schema.optional()]));
  return z.toJSONSchema(z.object(inputs), { io: "input", unrepresentable: "any", reused: "ref" });
}
