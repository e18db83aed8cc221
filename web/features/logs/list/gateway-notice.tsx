import type { ReactNode } from "react";
import { plural } from "../../../../shared/format.ts";
import { useGatewayStatus } from "../../../api/gateway.ts";
import { useProject } from "../../../paths.ts";
import { Notice } from "../../../ui/states.tsx";

/** The gateway's callers never learn that a log was not stored, so this is where people do. */
export function GatewayNotice(): ReactNode {
  const { waiting = 0, lost = 0, error } = useGatewayStatus(useProject()).data ?? {};
  if (!error && lost === 0) return null;
  const sentences = [
    error,
    error && waiting > 0 && `${plural(waiting, "log")} ${waiting === 1 ? "is" : "are"} waiting.`,
    lost > 0 && `Since the server started, ${plural(lost, "call")} went through the gateway without a log.`,
  ];
  return <Notice tone={error ? "bad" : "warn"}>{sentences.filter(Boolean).join(" ")}</Notice>;
}
