import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { Command } from "../../ui/code.tsx";
import { EmptyState } from "../../ui/states.tsx";

export function FirstRun({ project }: { project?: string }): ReactNode {
  const where = project === undefined ? "" : ` with "project: ${project}" in it`;
  return (
    <EmptyState
      icon={Play}
      title="No runs yet"
      description={`Write a starter suite, then run it${where}. Its answers appear here as they arrive.`}
    >
      <Command>thumbwheel init</Command>
      <Command>thumbwheel run suite.eval.yaml</Command>
    </EmptyState>
  );
}
