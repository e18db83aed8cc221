import { type RefObject, useRef, useState } from "react";
import { flushSync } from "react-dom";

/** Multiples of the size at which the whole picture fits. */
const ZOOMS = [1, 1.5, 2, 3, 4, 6];

interface Point {
  clientX: number;
  clientY: number;
}

export interface Zoom {
  factor: number;
  /** For the element that scrolls, and holds the picture. */
  frame: RefObject<HTMLDivElement | null>;
  /** Keeps what is at `point`, or else in the middle, where it is. */
  set: (factor: number, point?: Point) => void;
  larger: number | undefined;
  smaller: number | undefined;
}

export function useZoom(): Zoom {
  const frame = useRef<HTMLDivElement>(null);
  const [factor, setFactor] = useState(1);

  function set(next: number, point?: Point): void {
    const element = frame.current;
    const picture = element?.querySelector("img");
    if (!element || !picture) return;
    const { left, top, width, height } = element.getBoundingClientRect();
    const { clientX, clientY } = point ?? { clientX: left + width / 2, clientY: top + height / 2 };
    const before = picture.getBoundingClientRect();
    flushSync(() => setFactor(next));
    const after = picture.getBoundingClientRect();
    const growth = after.width / before.width;
    element.scrollBy(
      after.left + (clientX - before.left) * growth - clientX,
      after.top + (clientY - before.top) * growth - clientY,
    );
  }

  const larger = ZOOMS.find((zoom) => zoom > factor);
  return { factor, frame, set, larger, smaller: ZOOMS.findLast((zoom) => zoom < factor) };
}
