import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { downloadDataset, type ExportFormat } from "../../api/datasets.ts";
import { Button } from "../../ui/button.tsx";
import { Menu, MenuItem, MenuLabel } from "../../ui/menu.tsx";
import { toastFault } from "../../ui/toasts.tsx";
import { useDatasetKey } from "./paths.ts";

const FORMATS: [ExportFormat, string][] = [
  ["xlsx", "Excel workbook"],
  ["csv", "CSV"],
  ["jsonl", "JSON Lines"],
];

export function ExportMenu({ version }: { version: number }): ReactNode {
  const key = useDatasetKey();
  return (
    <Menu
      trigger={
        <Button disabled={version === 0}>
          <Download /> Export
        </Button>
      }
    >
      <MenuLabel>All cases of v{version}</MenuLabel>
      {FORMATS.map(([format, label]) => (
        <MenuItem key={format} onSelect={() => downloadDataset(key, version, format).catch(toastFault)}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
