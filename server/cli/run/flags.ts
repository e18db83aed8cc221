import type { RunOptions } from "../../runs/suite/run-suite.ts";

type NotFlags = "apps" | "tags" | "environment" | "signal" | "onCompiled" | "onStart" | "onResult";

export interface RunFlags extends Omit<RunOptions, NotFlags> {
  app?: string[];
  tag?: string[];
  /** False with --no-baseline. */
  baseline?: string | false;
  /** True where no file is named. */
  saveBaseline?: string | true;
  confirm?: number;
  junit?: string;
  markdown?: string;
  html?: string;
  watch?: boolean;
  json?: boolean;
}
