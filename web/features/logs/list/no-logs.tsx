import { ScrollText, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { shellWord } from "../../../../shared/shell-words.ts";
import { useProject } from "../../../paths.ts";
import { Button } from "../../../ui/button.tsx";
import { Command } from "../../../ui/code.tsx";
import { EmptyState } from "../../../ui/states.tsx";
import { useKeyFlag, useMay } from "../../access/session.tsx";
import { FirstRun } from "../../runs/first-run.tsx";
import type { Addressed } from "./address.ts";

export function NoLogs({ address: { q, filter, source }, change }: Addressed): ReactNode {
  const project = useProject();
  const keyFlag = useKeyFlag();
  const maySend = useMay("send");
  if (q || filter) {
    return (
      <EmptyState
        icon={SearchX}
        title="No log matches"
        description="A log must hold every word of the search, and pass the filter."
      >
        <Button onClick={() => change({ q: undefined, filter: undefined })}>Show all logs</Button>
      </EmptyState>
    );
  }
  if (source === "runs") return <FirstRun project={project} />;
  if (!maySend)
    return (
      <EmptyState
        icon={ScrollText}
        title="No logs from production yet"
        description="They appear here once an app sends them."
      />
    );
  const url = `${location.origin}/api/projects/${encodeURIComponent(project).replaceAll("'", "%27")}/logs`;
  return (
    <EmptyState
      icon={ScrollText}
      title="No logs from production yet"
      description="Send what your app is asked and what it answers, with an SDK or like this. It appears here as it arrives."
    >
      <Command>{`curl '${url}'${keyFlag} -H 'content-type: application/json' -d '{"logs":[{"input":"Hello","output":"Hi"}]}'`}</Command>
      <Command>{`thumbwheel import logs chats.csv --project ${shellWord(project)}`}</Command>
      <p>
        Or point your app's OpenAI client at the gateway
        {project !== "default" && (
          <>
            , with the header <code>x-thumbwheel-project: {encodeURIComponent(project)}</code>
          </>
        )}
        .
      </p>
      <Command>{`export OPENAI_BASE_URL=${location.origin}/v1`}</Command>
    </EmptyState>
  );
}
