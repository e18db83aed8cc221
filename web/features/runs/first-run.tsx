import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { projectPath } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Command } from "../../ui/code.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { useMay } from "../access/session.tsx";

export function FirstRun({ project }: { project?: string }): ReactNode {
  if (!useMay("write"))
    return (
      <EmptyState
        icon={Play}
        title="No runs yet"
        description="Answers appear here once an editor runs a suite."
      />
    );
  const where = project !== undefined && (
    <>
      {" "}
      with <code>project:&nbsp;{project}</code> in it
    </>
  );
  return (
    <EmptyState
      icon={Play}
      title="No runs yet"
      description={<>Write a starter suite, then run it{where}. Its answers appear here as they arrive.</>}
    >
      <Command>thumbwheel init</Command>
      <Command>thumbwheel run suite.eval.yaml</Command>
      <Button asChild>
        <Link to={project === undefined ? "/start" : `${projectPath(project)}/apps`}>
          Or make an app in the browser
        </Link>
      </Button>
    </EmptyState>
  );
}
