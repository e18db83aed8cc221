import type { ComponentType, ReactNode } from "react";
import { useNavigate, useParams } from "react-router";
import type { Permission } from "../../shared/access/roles.ts";
import { NoAccess } from "../features/access/no-access.tsx";
import { mayIn, useSession } from "../features/access/session.tsx";
import { Data, DataSummary } from "../features/settings/data/data.tsx";
import { Feedback, FeedbackSummary } from "../features/settings/feedback.tsx";
import { AuditTrail } from "../features/settings/team/audit-trail.tsx";
import { Keys, KeysSummary } from "../features/settings/team/keys.tsx";
import { Members, MembersSummary } from "../features/settings/team/members.tsx";
import { projectPath, useProject } from "../paths.ts";
import { Page } from "../ui/page.tsx";
import { Segments } from "../ui/segments.tsx";
import { NotFoundPage } from "./fault-pages.tsx";

interface Part {
  value: string;
  label: string;
  needs: Permission;
  Summary: ComponentType;
  Body: ComponentType;
}

const PARTS: Part[] = [
  { value: "feedback", label: "Feedback", needs: "read", Summary: FeedbackSummary, Body: Feedback },
  { value: "members", label: "Members", needs: "manage", Summary: MembersSummary, Body: Members },
  { value: "keys", label: "API keys", needs: "manage", Summary: KeysSummary, Body: Keys },
  { value: "data", label: "Data", needs: "read", Summary: DataSummary, Body: Data },
  {
    value: "audit",
    label: "Audit trail",
    needs: "manage",
    Summary: () => "Releases, deletions and changes of access, newest first.",
    Body: () => <AuditTrail project={useProject()} />,
  },
];

export function SettingsPage(): ReactNode {
  const project = useProject();
  const session = useSession();
  const navigate = useNavigate();
  const { part: chosen = "feedback" } = useParams();
  const path = `${projectPath(project)}/settings`;
  const offered = PARTS.filter(({ needs }) => mayIn(session, project, needs));
  const part = PARTS.find(({ value }) => value === chosen);
  if (!part) return <NotFoundPage />;
  if (!offered.includes(part))
    return (
      <NoAccess
        description={`It is for the admins of ${project}.`}
        way={{ to: path, label: "Back to settings" }}
      />
    );
  return (
    <Page title="Settings" summary={<part.Summary />}>
      <Segments
        label="Part of the settings"
        options={offered}
        value={chosen}
        onChange={(value) => navigate(value === "feedback" ? path : `${path}/${value}`)}
      />
      <part.Body />
    </Page>
  );
}
