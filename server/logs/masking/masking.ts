import type { MaskKind } from "../../../shared/feedback/promotion.ts";
import type { SentLog } from "../../../shared/logs/log-batch.ts";
import type { Step } from "../../../shared/logs/step.ts";
import type { Reader } from "../../db/types.ts";
import { getDataSettings } from "../../projects/data-settings.ts";
import { Masker } from "./masker.ts";

/** A trace's user and conversation are read from these again whenever it grows. */
const NAMES_A_PERSON = /(user|session|conversation)[._]?id$/i;

function maskedStep(masker: Masker, step: Step): Step {
  const { name, input, output, error, attributes } = step;
  const ids = Object.entries(attributes ?? {}).filter(([key]) => NAMES_A_PERSON.test(key));
  const masked = masker.within({ name, input, output, error, attributes });
  return {
    ...step,
    ...masked,
    attributes: attributes && { ...masked.attributes, ...Object.fromEntries(ids) },
  };
}

/** Replaces personal details in what comes in from production, before anything is stored or derived from it. */
class Masking {
  readonly #kinds: MaskKind[];

  constructor(kinds: MaskKind[]) {
    this.#kinds = kinds;
  }

  /** What a log is found by stays as it is, or a user with an email for an id could not be erased. */
  log(log: SentLog & { id: string }): SentLog & { id: string } {
    const masker = new Masker(this.#kinds);
    const { id, createdAt, app, version, userId, conversationId, usage, cost, latencyMs, ...said } = log;
    const { input, output, steps, scores, ...others } = said;
    return {
      id,
      createdAt,
      app,
      version,
      userId,
      conversationId,
      usage,
      cost,
      latencyMs,
      ...masker.within({ input, output, ...others }),
      steps: steps?.map((step) => maskedStep(masker, step)),
      scores: scores?.map((score) => ({ ...score, ...masker.within({ reason: score.reason }) })),
    };
  }

  steps(steps: Step[]): Step[] {
    const masker = new Masker(this.#kinds);
    return steps.map((step) => maskedStep(masker, step));
  }

  fields<Fields extends Record<string, unknown>>(fields: Fields): Fields {
    return new Masker(this.#kinds).within(fields);
  }
}

/** Undefined where the project masks nothing, which costs one look-up for a whole batch. */
export async function maskingOf(db: Reader, projectId: number): Promise<Masking | undefined> {
  const { mask } = await getDataSettings(db, projectId);
  return mask.length > 0 ? new Masking(mask) : undefined;
}
