import type { Case, ColumnNames } from "../../../shared/case.ts";

/** Cases that have been read through once and found sound, so that storing them cannot fail halfway. */
export interface CaseSource {
  /** What to call it in messages. */
  name: string;
  names: ColumnNames;
  /** The name of every other column that any case has. */
  columns: string[];
  count: number;
  /** Reads the cases again, in order, a few hundred at a time. Their ids are distinct. */
  batches(): AsyncIterable<Case[]>;
}
