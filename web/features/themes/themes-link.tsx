import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Run } from "../../../shared/runs/run.ts";
import { projectPath, useProject } from "../../paths.ts";
import layout from "../../ui/layout.module.css";

/** Fewer than this are quicker read than grouped. */
const WORTH_GROUPING = 4;

export function ThemesLink({ run }: { run: Run }): ReactNode {
  const project = useProject();
  if (run.failed + run.errors < WORTH_GROUPING) return null;
  return (
    <Link
      to={`${projectPath(project)}/themes?${new URLSearchParams({ run: run.id })}`}
      className={layout.link}
    >
      Group run {run.number}’s failures into themes.
    </Link>
  );
}
