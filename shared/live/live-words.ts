import { formatCount, formatRate } from "../format.ts";
import type { Fall } from "./live.ts";

/** `from 95% of 400 logs to 70% of the next 40` */
export function fallWords({ before, after }: Fall): string {
  const [was, is] = [before, after].map(({ passed, total }) => formatRate(passed / total));
  return `from ${was} of ${formatCount(before.total)} logs to ${is} of the next ${formatCount(after.total)}`;
}
