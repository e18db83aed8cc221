import { ScanEye } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { useMay } from "../access/session.tsx";
import { livePath } from "./paths.ts";

export function LiveLink({ className }: { className?: string }): ReactNode {
  const project = useProject();
  if (!useMay("read")) return null;
  return (
    <Button asChild className={className}>
      <Link to={livePath(project)}>
        <ScanEye /> Live checks
      </Link>
    </Button>
  );
}
