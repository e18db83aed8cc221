import { Archive, Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { projectPath, useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { useMay } from "../access/session.tsx";

export function NoReports({ state }: { state: "open" | "dismissed" }): ReactNode {
  const project = useProject();
  const mayWrite = useMay("write");
  if (state === "dismissed")
    return (
      <EmptyState
        icon={Archive}
        title="Nothing is dismissed"
        description="What you dismiss waits here, in case you want it back."
      />
    );
  return (
    <EmptyState
      icon={Inbox}
      title="Nothing to triage"
      description="Thumbs-downs, flagged chats and failures of live checks arrive here."
    >
      {mayWrite && (
        <Button asChild>
          <Link to={`${projectPath(project)}/settings`}>Add the thumbs to your app</Link>
        </Button>
      )}
    </EmptyState>
  );
}
