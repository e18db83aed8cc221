import { Columns3, Group } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Button } from "../../../ui/button.tsx";
import { Menu, MenuChoice, MenuItem, MenuLabel, MenuSeparator } from "../../../ui/menu.tsx";
import type { Addressed } from "./address.ts";
import type { Column } from "./columns.tsx";

type Choice = Pick<Column, "field" | "label" | "kind">;

const KINDS = { own: "Log", scores: "Scores", metadata: "Metadata" };

export function groupingsOf(columns: Column[]): Choice[] {
  return [
    { field: "day", label: "Day (UTC)", kind: "own" },
    { field: "version", label: "Version", kind: "own" },
    ...columns.filter(({ kind, format }) => kind !== "own" || !format),
  ];
}

function ByKind({ choices, item }: { choices: Choice[]; item: (choice: Choice) => ReactNode }): ReactNode {
  return Object.entries(KINDS).map(([kind, label]) => {
    const own = choices.filter((choice) => choice.kind === kind);
    return (
      <Fragment key={kind}>
        {own.length > 0 && <MenuLabel>{label}</MenuLabel>}
        {own.map(item)}
      </Fragment>
    );
  });
}

export function GroupMenu({ columns, address, change }: Addressed & { columns: Column[] }): ReactNode {
  const choices = groupingsOf(columns);
  const chosen = choices.find(({ field }) => field === address.group)?.label ?? address.group;
  return (
    <Menu
      trigger={
        <Button>
          <Group /> {chosen ? `Group: ${chosen}` : "Group"}
        </Button>
      }
    >
      <MenuChoice checked={!address.group} onSelect={() => change({ group: undefined })}>
        No groups
      </MenuChoice>
      <ByKind
        choices={choices}
        item={({ field, label }) => (
          <MenuChoice
            key={field}
            checked={field === address.group}
            onSelect={() => change({ group: field, log: undefined })}
          >
            {label}
          </MenuChoice>
        )}
      />
    </Menu>
  );
}

export function ColumnMenu({
  columns,
  shown,
  address,
  change,
}: Addressed & { columns: Column[]; shown: Column[] }): ReactNode {
  const chosen = shown.map(({ field }) => field);
  function toggle(field: string): void {
    const next = chosen.includes(field) ? chosen.filter((other) => other !== field) : [...chosen, field];
    // An empty list would leave the URL, and so bring back the default columns.
    change({ columns: next.length > 0 ? next : ["input"] }, { replace: true });
  }
  return (
    <Menu
      trigger={
        <Button>
          <Columns3 /> Columns
        </Button>
      }
    >
      <ByKind
        choices={columns}
        item={({ field, label }) => (
          <MenuChoice key={field} staysOpen checked={chosen.includes(field)} onSelect={() => toggle(field)}>
            {label}
          </MenuChoice>
        )}
      />
      <MenuSeparator />
      <MenuItem disabled={!address.columns} onSelect={() => change({ columns: undefined })}>
        Reset
      </MenuItem>
    </Menu>
  );
}
