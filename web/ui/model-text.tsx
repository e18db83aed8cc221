import { lazy, memo, type ReactNode, Suspense } from "react";
import styles from "./model-text.module.css";

const Markdown = lazy(() => import("./markdown.tsx"));

/** Parsing more than this would stall the page. */
const MARKDOWN_LIMIT = 50_000;

/** Marks that are seldom there by chance: code, bold, a heading, a table's rule or a link. */
const MARKDOWN_SIGNS = /`|(?:^|\s)\*\*\S|^#{1,6} +\p{L}|^[ |:]*-{3,}[ :]*\||\]\(https?:/mu;

export function isMarkdown(text: string): boolean {
  return text.length <= MARKDOWN_LIMIT && !/^\s*(?:\{|\[\s*["{])/.test(text) && MARKDOWN_SIGNS.test(text);
}

export function PlainText({ text }: { text: string }): ReactNode {
  return (
    <div dir="auto" className={styles.plain}>
      {text}
    </div>
  );
}

/** Untrusted text from a model. It is formatted only where it is plainly Markdown, and else shown as it is. */
export const ModelText = memo(function ModelText({ text }: { text: string }): ReactNode {
  if (text.trim() === "") return <div className={styles.blank}>Empty answer</div>;
  const plain = <PlainText text={text.replace(/^\n+/, "").trimEnd()} />;
  if (!isMarkdown(text)) return plain;
  return (
    <Suspense fallback={plain}>
      <div dir="auto" className={styles.markdown}>
        <Markdown text={text} />
      </div>
    </Suspense>
  );
});
