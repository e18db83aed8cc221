import type { LogPreview } from "../../../shared/logs/log-list.ts";

/** `tutor v3`, `tutor 2f9c1ab` or just `tutor`. */
export function originOf({
  app,
  version,
  versionName,
}: Pick<LogPreview, "app" | "version" | "versionName">): string | null {
  return app && [app, versionName ?? (version && `v${version}`)].filter(Boolean).join(" ");
}

/** `Mar 2, 09:30:15`, in the reader's zone, and with the year unless it is this one. */
export function formatMoment(value: string): string {
  const time = new Date(value);
  const rest =
    time.getFullYear() === new Date().getFullYear()
      ? ({ second: "2-digit" } as const)
      : ({ year: "numeric" } as const);
  return time.toLocaleString("en", {
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
    ...rest,
  });
}
