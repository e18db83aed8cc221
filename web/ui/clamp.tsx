import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import styles from "./clamp.module.css";

interface ClampProps {
  lines: number;
  expanded: boolean;
  /** There is more than the children hold, so it can expand even when they fit. */
  partial?: boolean;
  onToggle: () => void;
  children: ReactNode;
}

/** Holds long content to a few lines, with a button that expands it in place. */
export function Clamp({ lines, expanded, partial, onToggle, children }: ClampProps): ReactNode {
  const content = useRef<HTMLDivElement>(null);
  const [long, setLong] = useState(false);

  useLayoutEffect(() => {
    const element = content.current;
    if (!element) return;
    const limit = (lines + 0.25) * Number.parseFloat(getComputedStyle(element).lineHeight);
    const measure = (): void => setLong(element.offsetHeight > limit);
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, [lines]);

  return (
    <div className={styles.clamp} data-cut={long && !expanded} data-expanded={expanded}>
      <div className={styles.window} style={expanded ? undefined : { maxHeight: `${lines + 0.25}lh` }}>
        <div ref={content}>{children}</div>
      </div>
      {(long || partial) && (
        <button type="button" className={styles.toggle} aria-expanded={expanded} onClick={onToggle}>
          {expanded ? "Less" : "More"}
          {expanded ? <ChevronUp /> : <ChevronDown />}
        </button>
      )}
    </div>
  );
}
