import type { Command } from "commander";
import { JSON_FLAG, PROJECT_FLAG } from "../common/flags.ts";
import type { LabelFlags } from "../label.ts";

function withLabelFlags(command: Command): Command {
  return command.option(...PROJECT_FLAG).option(...JSON_FLAG);
}

export function labelCommand(program: Command): void {
  const label = program.command("label").description("point labels such as production at app versions");
  withLabelFlags(label.command("list"))
    .description("show where each label points")
    .action(async (flags: LabelFlags) => (await import("../label.ts")).list(flags));
  withLabelFlags(label.command("set"))
    .description("point a label at a version")
    .argument("<app@version>", "such as tutor@3")
    .argument("<label>", "such as production")
    .action(async (target: string, name: string, flags: LabelFlags) =>
      (await import("../label.ts")).set(target, name, flags),
    );
  withLabelFlags(label.command("history"))
    .description("show each move of an app's label")
    .argument("<app>", "the app's name")
    .argument("[label]", "the label", "production")
    .action(async (app: string, name: string, flags: LabelFlags) =>
      (await import("../label.ts")).history(app, name, flags),
    );
  withLabelFlags(label.command("rollback"))
    .description("point an app's label at the version that it had before")
    .argument("<app>", "the app's name")
    .argument("[label]", "the label", "production")
    .action(async (app: string, name: string, flags: LabelFlags) =>
      (await import("../label.ts")).rollback(app, name, flags),
    );
  withLabelFlags(label.command("remove"))
    .description("remove an app's label")
    .argument("<app>", "the app's name")
    .argument("<label>", "the label")
    .action(async (app: string, name: string, flags: LabelFlags) =>
      (await import("../label.ts")).remove(app, name, flags),
    );
}
