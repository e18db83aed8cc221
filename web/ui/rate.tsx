import type { ReactNode } from "react";
import { formatInterval, formatRate } from "../../shared/format.ts";
import type { Interval } from "../../shared/statistics/rate.ts";
import styles from "./rate.module.css";
import { Faint } from "./text.tsx";

export interface RateProps {
  rate: number | null;
  interval: Interval | null;
}

/** `84% (76–90)`. */
export function Rate({ rate, interval }: RateProps): ReactNode {
  return (
    <span className={styles.rate}>
      <strong>{formatRate(rate)}</strong> {interval && <Faint>({formatInterval(interval)})</Faint>}
    </span>
  );
}

/** The same figures on a line from 0 to 100%, so that the eye can compare the rates of a list. */
export function RateLine({ rate, interval }: RateProps): ReactNode {
  if (rate === null || interval === null) return null;
  const [low, high] = interval;
  return (
    <div aria-hidden className={styles.line}>
      <div className={styles.band} style={{ left: `${low * 100}%`, width: `${(high - low) * 100}%` }} />
      <div className={styles.point} style={{ left: `${rate * 100}%` }} />
    </div>
  );
}
