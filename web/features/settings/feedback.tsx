import type { ReactNode } from "react";
import { WIDGET_PATH } from "../../../shared/feedback/widget.ts";
import { useFeedbackSettings } from "../../api/feedback.ts";
import { projectPath, useProject } from "../../paths.ts";
import { CodeBlock } from "../../ui/code.tsx";
import { Pending } from "../../ui/states.tsx";
import { useKeyFlag } from "../access/session.tsx";
import { AudienceForm, describeAudience } from "./audience-form.tsx";
import { SettingsSection } from "./settings-section.tsx";

const MARKUP = `<script type="module" src="${location.origin}${WIDGET_PATH}"></script>
<thumbwheel-feedback token="TOKEN"></thumbwheel-feedback>`;

function tokenRequest(project: string, keyFlag: string): string {
  return `curl "${location.origin}/api${projectPath(project)}/feedback-tokens" \\${keyFlag && `\n ${keyFlag} \\`}
  -H 'content-type: application/json' -d '{"logId": "LOG", "userId": "USER"}'`;
}

export function FeedbackSummary(): ReactNode {
  const { data: settings } = useFeedbackSettings(useProject());
  return settings ? describeAudience(settings) : "\u00a0";
}

export function Feedback(): ReactNode {
  const project = useProject();
  const keyFlag = useKeyFlag();
  const { data: settings, error, refetch } = useFeedbackSettings(project);
  if (!settings) return <Pending error={error} onRetry={refetch} />;
  return (
    <>
      <SettingsSection
        title="Who is asked for feedback"
        description="The rest get no token, so the thumbs stay hidden from them."
      >
        <AudienceForm saved={settings} />
      </SettingsSection>
      <SettingsSection
        title="Add the thumbs to your app"
        description="Your server gets a token for each answer and hands it to the page. A token is good for one log and one user, for a day."
      >
        <CodeBlock label="On your server" value={tokenRequest(project, keyFlag)} />
        <CodeBlock label="Under each answer" value={MARKUP} />
      </SettingsSection>
    </>
  );
}
