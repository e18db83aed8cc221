import type { Command } from "commander";
import { print } from "../common/terminal.ts";

export function schemaCommand(program: Command): void {
  program
    .command("schema")
    .description("print the JSON Schema of suite files, for editors")
    .action(async () => {
      const { suiteJsonSchema } = await import("../../../shared/runs/suite.ts");
      print(JSON.stringify(suiteJsonSchema(), null, 2));
    });
}
