import type { ReactNode } from "react";
import { plural } from "../../shared/format.ts";
import { useUsers } from "../api/access.ts";
import { NoAccess } from "../features/access/no-access.tsx";
import { isAdministrator, useSession } from "../features/access/session.tsx";
import { Rows } from "../features/settings/rows.tsx";
import { AuditTrail } from "../features/settings/team/audit-trail.tsx";
import { UserRow } from "../features/settings/team/user-row.tsx";
import { SearchField } from "../ui/fields.tsx";
import { Page } from "../ui/page.tsx";
import { Segments } from "../ui/segments.tsx";
import { useAddress } from "../ui/use-address.ts";

function Users(): ReactNode {
  const { text, oneOf, change } = useAddress();
  const users = useUsers();
  const show = oneOf("show", ["audit"] as const) ?? "accounts";
  const q = text("q") ?? "";
  const found = users.data?.filter(({ name, email }) =>
    `${name} ${email}`.toLowerCase().includes(q.trim().toLowerCase()),
  );
  const summaries = {
    accounts: users.data
      ? `${plural(users.data.length, "account")} on this server. Invite more from a project's settings.`
      : "\u00a0",
    audit: "What was done to accounts, and in every project, newest first.",
  };
  return (
    <Page
      title="Users"
      summary={summaries[show]}
      actions={
        show === "accounts" && (
          <SearchField
            label="Search"
            value={q}
            onChange={(q) => change({ q: q || undefined }, { replace: true })}
          />
        )
      }
    >
      <Segments
        label="Show"
        value={show}
        options={[
          { value: "accounts", label: "Accounts" },
          { value: "audit", label: "Audit trail" },
        ]}
        onChange={(chosen) => change({ show: chosen === "audit" ? chosen : undefined })}
      />
      {show === "audit" ? (
        <AuditTrail />
      ) : (
        <Rows
          label="Accounts"
          query={{ ...users, data: found }}
          empty={q ? "No account matches." : "No accounts yet."}
        >
          {(user) => <UserRow key={user.id} user={user} />}
        </Rows>
      )}
    </Page>
  );
}

export function UsersPage(): ReactNode {
  return isAdministrator(useSession()) ? (
    <Users />
  ) : (
    <NoAccess description="It is for server administrators." />
  );
}
