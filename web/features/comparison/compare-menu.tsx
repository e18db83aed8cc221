import { ArrowLeftRight, ChevronDown, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import type { Measure } from "../../../shared/analysis/comparison.ts";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { Menu, MenuChoice, MenuItem, MenuLabel, MenuSeparator } from "../../ui/menu.tsx";
import { Faint } from "../../ui/text.tsx";
import { May } from "../access/session.tsx";
import { reviewPath } from "../queue/paths.ts";
import { runTitle } from "../runs/naming.ts";
import type { RunPair } from "./pair.ts";

interface CompareMenuProps {
  runs: RunDetail[];
  pair: RunPair;
  by: Measure | undefined;
  onChange: (change: { compare: string[] } | { by: Measure }) => void;
}

const MEASURES = [
  ["checks", "Checks"],
  ["reviews", "Reviewers' verdicts"],
] as const;

export function CompareMenu({ runs, pair, by, onChange }: CompareMenuProps): ReactNode {
  const project = useProject();
  const navigate = useNavigate();
  const ids = pair.map(({ id }) => id);
  const swap = (): void => onChange({ compare: ids.toReversed() });
  const choose = (side: number, id: string): void =>
    ids[1 - side] === id ? swap() : onChange({ compare: ids.with(side, id) });

  return (
    <Menu
      trigger={
        <Button>
          Compare
          <ChevronDown />
        </Button>
      }
    >
      {runs.length > 2 &&
        ["Base", "New"].map((label, side) => (
          // biome-ignore lint/a11y/useSemanticElements: a fieldset has no place in a menu.
          <div key={label} role="group" aria-label={label}>
            <MenuLabel>{label}</MenuLabel>
            {runs.map((run) => (
              <MenuChoice
                key={run.id}
                staysOpen
                checked={ids[side] === run.id}
                onSelect={() => choose(side, run.id)}
              >
                {runTitle(run)} <Faint>run {run.number}</Faint>
              </MenuChoice>
            ))}
            <MenuSeparator />
          </div>
        ))}
      <MenuLabel>Go by</MenuLabel>
      {MEASURES.map(([measure, label]) => (
        <MenuChoice key={measure} checked={by === measure} onSelect={() => onChange({ by: measure })}>
          {label}
        </MenuChoice>
      ))}
      <MenuSeparator />
      <MenuItem icon={ArrowLeftRight} onSelect={swap}>
        Swap base and new
      </MenuItem>
      <May to="review">
        <MenuItem icon={EyeOff} onSelect={() => navigate(reviewPath(project, "ab", ids))}>
          Blind A/B
        </MenuItem>
      </May>
    </Menu>
  );
}
