import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { shellWord } from "../../../shared/shell-words.ts";
import { downloadApp } from "../../api/apps.ts";
import { Button } from "../../ui/button.tsx";
import { toastFault } from "../../ui/toasts.tsx";
import { useAppKey } from "./paths.ts";

interface ExportProps {
  /** Default: the app as it was last saved. */
  version?: number;
  before?: () => Promise<unknown>;
}

export function ExportButton({ version, before }: ExportProps): ReactNode {
  const key = useAppKey();
  const download = useMutation({
    async mutationFn() {
      await before?.();
      return downloadApp(key, version);
    },
    onSuccess: (file) => toast(`Exported with its cases. To run them: thumbwheel run ${shellWord(file)}`),
    onError: toastFault,
  });
  return (
    <Button disabled={download.isPending} onClick={() => download.mutate()}>
      <Download /> Export
    </Button>
  );
}
