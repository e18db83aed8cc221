import type { Nodes, Parents, Root, RootContent } from "mdast";
import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import type { Data, Processor } from "unified";

/** Syntax that would run, hide or change what the model wrote, such as `<b>`, `\(x\)` or a sum's `---`. */
const DISABLED = [
  "htmlFlow",
  "htmlText",
  "characterEscape",
  "characterReference",
  "hardBreakEscape",
  "codeIndented",
  "setextUnderline",
  "definition",
  "gfmFootnoteDefinition",
  "tasklistCheck",
];

function staysAsWritten(node: Nodes, before: string): boolean {
  if (node.type === "image") return true;
  if (node.type === "link") return !/^(?:https?|mailto):/i.test(node.url);
  // The stars of 3*4*5 and 2**3**2 are arithmetic.
  return (node.type === "emphasis" || node.type === "strong") && /[\p{L}\p{N})\]]/u.test(before);
}

function keepWording(parent: Parents, source: string): void {
  const children: RootContent[] = parent.children;
  children.forEach((node, index) => {
    const start = node.position?.start.offset;
    if (start === undefined) return;
    const written = source.slice(start, node.position?.end.offset);
    if (staysAsWritten(node, source.charAt(start - 1))) children[index] = { type: "text", value: written };
    else if ("children" in node) keepWording(node, source);
    // A list keeps its own marks, so that "- 48" keeps its sign and "12." its number.
    if (node.type === "listItem") node.data = { hProperties: { dataMark: written.match(/\S+/)?.[0] } };
  });
}

function remarkFaithful(this: Processor): (tree: Root, file: { toString(): string }) => void {
  const data: Data & { micromarkExtensions?: unknown[] } = this.data();
  data.micromarkExtensions = [...(data.micromarkExtensions ?? []), { disable: { null: DISABLED } }];
  return (tree, file) => keepWording(tree, String(file));
}

/** A model's headings are not the page's. */
function Heading({ children }: { children?: ReactNode }): ReactNode {
  return (
    <p>
      <strong>{children}</strong>
    </p>
  );
}

const components: Components = {
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
  a: ({ href, children }) => (
    <a href={href} title={href} target="_blank" rel="noreferrer nofollow">
      {children}
    </a>
  ),
  li: ({ node, children }) => (
    <li>
      <span>{String(node?.properties.dataMark ?? "-")} </span>
      <div>{children}</div>
    </li>
  ),
};

export default function Markdown({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown
      remarkPlugins={[[remarkGfm, { singleTilde: false }], remarkFaithful]}
      disallowedElements={["img"]}
      components={components}
    >
      {text}
    </ReactMarkdown>
  );
}
