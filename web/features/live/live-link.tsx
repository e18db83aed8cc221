import { ScanEye } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useProject } from "../../paths.ts";
import { Button } from "../../ui/button.tsx";
import { livePath } from "./paths.ts";

export function LiveLink({ className }: { className?: string }): ReactNode {
  return (
    <Button asChild className={className}>
      <Link to={livePath(useProject())}>
        <ScanEye /> Live checks
      </Link>
    </Button>
  );
}
