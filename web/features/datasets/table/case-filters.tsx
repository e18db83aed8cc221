import { ChevronDown, ListFilter, Tag } from "lucide-react";
import type { ReactNode } from "react";
import type { CaseFilter, DatasetDetail } from "../../../../shared/datasets/dataset.ts";
import { formatCount, plural } from "../../../../shared/format.ts";
import { shellWord } from "../../../../shared/shell-words.ts";
import { Button } from "../../../ui/button.tsx";
import { Command } from "../../../ui/code.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { SearchField } from "../../../ui/fields.tsx";
import layout from "../../../ui/layout.module.css";
import { Menu, MenuChoice } from "../../../ui/menu.tsx";
import { Faint } from "../../../ui/text.tsx";
import type { ChangeView } from "../use-case-view.ts";

interface FilterProps {
  dataset: DatasetDetail;
  filter: CaseFilter;
  change: ChangeView;
}

const SHOWN = { current: "Current", archived: "Archived", unpulled: "Not in the file" };

export function CaseFilters({ dataset, filter, change }: FilterProps): ReactNode {
  const counts: [CaseFilter["show"], number][] = [
    ["current", dataset.cases],
    ["archived", dataset.archivedCases],
  ];
  if (dataset.source) counts.push(["unpulled", dataset.lacking + dataset.outdated]);
  return (
    <>
      <Menu
        trigger={
          <Button variant="quiet" aria-label={`Show: ${SHOWN[filter.show]}`}>
            <ListFilter /> {SHOWN[filter.show]} <ChevronDown />
          </Button>
        }
      >
        {counts.map(([show, count]) => (
          <MenuChoice key={show} checked={show === filter.show} onSelect={() => change({ show })}>
            {SHOWN[show]} <Faint>{formatCount(count)}</Faint>
          </MenuChoice>
        ))}
      </Menu>
      {(dataset.tags.length > 0 || filter.tag) && (
        <Menu
          trigger={
            <Button variant="quiet" aria-label={`Tag: ${filter.tag ?? "Any tag"}`}>
              <Tag /> {filter.tag ?? "Any tag"} <ChevronDown />
            </Button>
          }
        >
          <MenuChoice checked={!filter.tag} onSelect={() => change({ tag: undefined })}>
            Any tag
          </MenuChoice>
          {dataset.tags.map(({ name, cases }) => (
            <MenuChoice key={name} checked={name === filter.tag} onSelect={() => change({ tag: name })}>
              {name} <Faint>{formatCount(cases)}</Faint>
            </MenuChoice>
          ))}
        </Menu>
      )}
      <SearchField
        label="Search cases"
        value={filter.q ?? ""}
        onChange={(q) => change({ q }, { replace: true })}
      />
    </>
  );
}

/** Says how far the suite's file is behind, and how to bring it up to date. */
export function FileBehind({
  dataset: { source, lacking, outdated },
  change,
}: Omit<FilterProps, "filter">): ReactNode {
  if (!source || lacking + outdated === 0) return null;
  return (
    <Disclosure summary={`The file is behind on ${plural(lacking + outdated, "case")}`}>
      <div className={layout.stack}>
        <p>
          Runs here use{" "}
          <button type="button" className={layout.link} onClick={() => change({ show: "unpulled" })}>
            these changes
          </button>{" "}
          already. To have them in git and CI, pull them into {source.file}:
        </p>
        <Command>{`thumbwheel pull ${shellWord(source.suite)}`}</Command>
      </div>
    </Disclosure>
  );
}
