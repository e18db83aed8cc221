import type { ReactNode } from "react";
import { useOffer } from "../../../api/apps.ts";
import { useProject } from "../../../paths.ts";
import { Notice } from "../../../ui/states.tsx";
import { useSettled } from "../../../ui/use-settled.ts";

/** Says so at once where the server would refuse this address. */
export function HostHint({ address }: { address: string }): ReactNode {
  const hosts = useOffer(useProject()).data?.hosts;
  const origin = URL.parse(useSettled(address, 800))?.origin;
  if (!hosts || !origin?.startsWith("http") || hosts.includes(origin)) return null;
  return (
    <Notice tone="warn">
      This server may not contact {origin} yet. Whoever runs it can add that to "hosts" in thumbwheel.yaml.
    </Notice>
  );
}
