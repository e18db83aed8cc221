import { distance } from "fastest-levenshtein";
import { UserError } from "../../../shared/errors.ts";
import { formatCount, plural } from "../../../shared/format.ts";
import { textOf } from "../../../shared/values.ts";
import { cosine } from "../../knowledge/search/cosine.ts";
import { compileTexts } from "../check-value.ts";
import { graded, quote, type RuleMaker } from "../rule.ts";
import { fold, looseWords } from "../text/words.ts";

function f1(answer: string, reference: string): number {
  const [found, wanted] = [looseWords(answer), looseWords(reference)];
  if (found.length === 0 || wanted.length === 0)
    return Number(fold(answer).trim() === fold(reference).trim());
  const left = new Map<string, number>();
  for (const word of wanted) left.set(word, (left.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of found) {
    const count = left.get(word) ?? 0;
    if (count > 0) shared++;
    left.set(word, count - 1);
  }
  return (2 * shared) / (found.length + wanted.length);
}

export const tokenF1: RuleMaker<"token_f1"> = (value, setup) => {
  const texts = compileTexts(value, setup.scope);
  return ({ output, variables }) => {
    const values = texts(variables).map((reference) => f1(textOf(output), reference));
    return values.length > 0 ? graded("word overlap", Math.max(...values), 0.75, setup) : undefined;
  };
};

/** The time grows with the product of the two lengths. Two texts of this length take under a second. */
const LONGEST_EDITED = 50_000;

export const editDistance: RuleMaker<"edit_distance"> = (value, setup) => {
  const { max_edits: mostEdits, case_sensitive: caseSensitive = true, trim = true } = setup.check;
  const plain = (text: string): string => fold(trim ? text.trim() : text, caseSensitive);
  const texts = compileTexts(value, setup.scope);
  return ({ output, variables }) => {
    const answer = plain(textOf(output));
    const measured = texts(variables).map((text) => {
      const reference = plain(text);
      if (answer.length * reference.length > LONGEST_EDITED ** 2) {
        throw new UserError(
          `edit_distance takes texts of up to ${formatCount(LONGEST_EDITED)} characters. Use token_f1.`,
        );
      }
      const edits = distance(answer, reference);
      const length = Math.max(answer.length, reference.length);
      return { text, edits, likeness: (length - edits) / length };
    });
    const [nearest] = measured.sort((a, b) =>
      mostEdits === undefined ? b.likeness - a.likeness : a.edits - b.edits,
    );
    if (!nearest) return undefined;
    const away = `${plural(nearest.edits, "edit")} from ${quote(nearest.text)}`;
    if (mostEdits === undefined) return graded(`${away}, so likeness`, nearest.likeness, 0.8, setup);
    const holds = nearest.edits <= mostEdits;
    return {
      holds,
      value: nearest.likeness,
      reason: `${away}, ${holds ? "within" : "over"} the limit of ${mostEdits}`,
    };
  };
};

export const similar: RuleMaker<"similar"> = (value, setup) => {
  const { check, judge = {}, scope, checkScope } = setup;
  const texts = compileTexts(value, scope);
  const model = checkScope
    .at("model")
    .expand(check.model ?? judge.embedding_model ?? "text-embedding-3-small");
  const provider = setup.providers(
    check.provider ?? judge.embedding_provider ?? judge.provider,
    checkScope.at("provider"),
  );

  return async ({ output, variables }, call) => {
    const references = texts(variables);
    if (references.length === 0) return undefined;
    // Servers refuse to embed nothing.
    if (textOf(output).trim() === "") return { holds: false, value: 0, reason: "the answer is empty" };
    const [answer, ...others] = await call.models.embed(
      provider,
      { model, input: [textOf(output), ...references] },
      call,
    );
    const best = Math.max(...others.map((other) => cosine(answer as Float32Array, other)));
    return graded("similarity", Math.min(1, Math.max(0, best)), 0.75, setup);
  };
};
