import { Check, Copy } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { IconButton } from "./button.tsx";
import styles from "./code.module.css";

function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast.error("The browser did not allow copying. Select the text and copy it by hand.");
    }
  }
  return <IconButton small icon={copied ? Check : Copy} label={copied ? "Copied" : label} onClick={copy} />;
}

/** A shell command to copy. */
export function Command({ children }: { children: string }): ReactNode {
  return (
    <div className={styles.command}>
      <code>
        {children.split(" ").map((word, place) => (
          <Fragment key={place}>
            {place > 0 && " "}
            <span>{word}</span>
          </Fragment>
        ))}
      </code>
      <CopyButton text={children} label="Copy command" />
    </div>
  );
}

/** Text exactly as it is, and anything else as indented JSON. */
export function CodeBlock({ label, value }: { label: string; value: unknown }): ReactNode {
  const text = typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2);
  return (
    <figure aria-label={label} className={styles.block}>
      <figcaption>
        {label}
        <CopyButton text={text} label={`Copy ${label.toLowerCase()}`} />
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre tabIndex={0}>{text}</pre>
    </figure>
  );
}
