import { textOf } from "../../../shared/values.ts";
import { citedNumbers } from "../../knowledge/passages.ts";
import { compileTexts } from "../check-value.ts";
import { documentsIn, type RetrievedDocument, retrievedDocuments } from "../documents.ts";
import { everyOf, type Finding, listed, quote, type RuleMaker } from "../rule.ts";
import { fold, holdsPhrase } from "../text/words.ts";

const isNumber = (text: string): boolean => /^\d+$/.test(text);

/** A file goes by its path, or by its own name. */
function namesOf({ names }: RetrievedDocument): string[] {
  return names.flatMap((name) => [name, /\/([^/]+\.\w+)$/.exec(name)?.[1] ?? []].flat());
}

function isNamed(document: RetrievedDocument, name: string): boolean {
  return namesOf(document).some((own) => fold(own) === fold(name).trim());
}

export const retrieved: RuleMaker<"retrieved"> = (value, { check, scope, inverted }) => {
  const texts = compileTexts(value, scope);
  return ({ steps, variables }) => {
    const wanted = texts(variables);
    if (wanted.length === 0) return undefined;
    const documents = retrievedDocuments(steps, check.top);
    if (documents.length === 0) return { holds: false, reason: "retrieved nothing" };
    // A number is an id, and would turn up by chance in other documents' words.
    const isIt = (document: RetrievedDocument, text: string): boolean =>
      isNamed(document, text) ||
      (!(isNumber(text) && document.names.length > 0) && holdsPhrase(document.text, text));
    const items = wanted.map((text) => ({
      label: quote(text),
      found: documents.some((one) => isIt(one, text)),
    }));
    return everyOf(items, ["retrieved", "did not retrieve"], inverted);
  };
};

/** A number in brackets is a document's id where one has it, and else its place among those retrieved. */
function numbered(documents: RetrievedDocument[], number: string): RetrievedDocument | undefined {
  return documents.find((document) => isNamed(document, number)) ?? documents[Number(number) - 1];
}

function citedDocuments(text: string, documents: RetrievedDocument[]): RetrievedDocument[] {
  const byNumber = citedNumbers(text).map((number) => numbered(documents, number));
  return documents.filter(
    (one) =>
      byNumber.includes(one) || namesOf(one).some((name) => !isNumber(name) && holdsPhrase(text, name)),
  );
}

function citesRetrieved(text: string, documents: RetrievedDocument[]): Finding {
  const links = (text.match(/https?:\/\/[^\s<>"')\]]+/g) ?? []).map((link) =>
    link.replace(/[.,;:!?*]{1,5}$/, ""),
  );
  const isKnown = (link: string): boolean =>
    documents.some((one) =>
      [...one.names, one.text].some((known) => known.includes(link.split("#")[0] ?? link)),
    );
  const invented = [
    ...citedNumbers(text).flatMap((number) => (numbered(documents, number) ? [] : `[${number}]`)),
    ...links.filter((link) => !isKnown(link)).map(quote),
  ];
  if (invented.length > 0) {
    return {
      holds: false,
      missing: true,
      reason: `cites ${listed([...new Set(invented)], "and")}, which was not retrieved`,
    };
  }
  const cited = citedDocuments(text, documents).map(
    (one) => one.names[0] ?? `[${documents.indexOf(one) + 1}]`,
  );
  if (cited.length === 0) return { holds: false, reason: "cites no retrieved document" };
  return { holds: true, reason: `cites ${listed([...new Set(cited)], "and")}` };
}

export const cites: RuleMaker<"cites"> = (value, { scope, inverted }) => {
  const texts = compileTexts(value, scope);
  if (value === false)
    throw scope.error("expected true or the sources. For the opposite, write not_cites: true");
  return ({ output, steps, variables }) => {
    const text = textOf(output);
    const fromSteps = retrievedDocuments(steps);
    const documents = fromSteps.length > 0 ? fromSteps : documentsIn(variables.context);
    if (value === true) return citesRetrieved(text, documents);
    const cited = citedDocuments(text, documents);
    const items = texts(variables).map((source) => ({
      label: quote(source),
      found:
        cited.some((document) => isNamed(document, source)) ||
        (isNumber(source) ? citedNumbers(text).includes(source) : holdsPhrase(text, source)),
    }));
    return items.length > 0 ? everyOf(items, ["cites", "does not cite"], inverted) : undefined;
  };
};
