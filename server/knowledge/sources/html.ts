import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { Readability } from "@mozilla/readability";
import sniffEncoding from "html-encoding-sniffer";
import { compile } from "html-to-text";
import { parseHTML } from "linkedom";

const SKIPPED = ["img", "nav", "noscript", "script", "style", "svg", "template", "title", "hr"];
const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];
const LAST_ROMAN = 3999;

const convert = compile({
  wordwrap: false,
  limits: { maxDepth: 200, maxInputLength: Number.POSITIVE_INFINITY },
  // Old pages lay everything out in tables, which aligned columns would fill with spaces.
  formatters: {
    cell(element, walk, builder) {
      walk(element.children, builder);
      builder.addInline(" | ");
    },
    // The library throws on a number that Roman numerals cannot spell.
    romanList(element, walk, builder, options) {
      const start = Number(element.attribs.start || 1);
      const fits = Number.isInteger(start) && start > 0 && start + element.children.length <= LAST_ROMAN;
      if (!fits) element.attribs.type = "1";
      builder.options.formatters?.orderedList?.(element, walk, builder, options);
    },
  },
  selectors: [
    { selector: "a", options: { ignoreHref: true } },
    {
      selector: "ol[type=i i]",
      format: "romanList",
      options: { leadingLineBreaks: 2, trailingLineBreaks: 2 },
    },
    { selector: "tr", format: "block", options: { leadingLineBreaks: 1, trailingLineBreaks: 1 } },
    ...["td", "th"].flatMap((selector) => [
      { selector, format: "cell" },
      { selector: `${selector}>p`, format: "inline" },
    ]),
    ...["dt", "dd", "summary", "figcaption"].map((selector) => ({ selector, format: "block" })),
    ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
    ...SKIPPED.map((selector) => ({ selector, format: "skip" })),
  ],
});

export function textOfHtml(html: string): string {
  // The library looks a tag up in a plain object, where this one would find Object's own constructor.
  return convert(html.replace(/(<\/?)constructor(?=[\s/>])/gi, "$1span"));
}

export function decodeHtml(bytes: Uint8Array, charset?: string): string {
  const options = { transportLayerEncodingLabel: charset, defaultEncoding: "UTF-8" };
  return legacyHookDecode(bytes, sniffEncoding(bytes, options));
}

/** Null also where tags are left open so often that the search runs out of stack. */
function articleOf(document: Document): ReturnType<Readability["parse"]> {
  try {
    return new Readability(document).parse();
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

/** With `readability`, the text is that of the main article. The links are the whole page's all the same. */
export function readPage(html: string, url: URL, readability: boolean): { text: string; links: URL[] } {
  const { document } = parseHTML(html);
  const base = URL.parse(document.querySelector("base[href]")?.getAttribute("href") ?? "", url.href) ?? url;
  const links = [...document.querySelectorAll("a[href]")].flatMap(
    (link) => URL.parse(link.getAttribute("href") ?? "", base.href) ?? [],
  );
  const article = readability && document.querySelector("body") ? articleOf(document) : null;
  const text = article?.content
    ? `${article.title ?? ""}\n\n${textOfHtml(article.content)}`
    : textOfHtml(html);
  return { text, links };
}
