import { readFileSync } from "node:fs";
import { join } from "node:path";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { globSync } from "tinyglobby";
import { unified } from "unified";
import { visit } from "unist-util-visit";
import { ROOT } from "../../scripts/tools.js";

const markdown = unified().use(remarkParse).use(remarkGfm);

/** A page's nodes in order. Each has its `page` and its `place`, and a block marked `file=NAME` has its `file`. */
export function nodesOf(page, text = readFileSync(join(ROOT, page), "utf8")) {
  const nodes = [];
  visit(markdown.parse(text), (node) => {
    const place = `${page}:${node.position?.start.line}`;
    nodes.push({ ...node, page, place, file: node.meta?.match(/file=(\S+)/)?.[1] });
  });
  return nodes;
}

export const NODES = globSync(["README.md", "docs/*.md", "datasets/**/README.md"], { cwd: ROOT })
  .sort()
  .flatMap((page) => nodesOf(page));

export const BLOCKS = NODES.filter(({ type }) => type === "code");

/** What `faultsOf` finds in any of the nodes, each with its place. */
export function faultsIn(nodes, faultsOf) {
  return nodes.flatMap((node) => faultsOf(node).map((fault) => `${node.place}: ${fault}`));
}

/** An example with the test's server in place of the usual address. One that names any other is never run. */
export function pointedAt(url, text) {
  const pointed = text.replace(/http:\/\/(127\.0\.0\.1|localhost):4700/g, url);
  const other = pointed.match(/https?:\/\/[^\s/"']+/g)?.find((origin) => origin !== url);
  if (other) throw new Error(`The example would call ${other}.`);
  return pointed;
}
