import type { Case, ColumnNames } from "../../../shared/datasets/case.ts";
import type { Field } from "../../../shared/datasets/dataset-columns.ts";
import type { CaseFile } from "../../../shared/runs/suite.ts";
import type { AttachedFiles } from "../attachments/store.ts";

/** The column that fills each field. */
export type Mapping = Partial<Record<Field, string>>;

/** Cases that have been read through once and found sound, so that storing them cannot fail halfway. */
export interface CaseSource {
  /** What to call it in messages. */
  name: string;
  names: ColumnNames;
  mapping: Mapping;
  /** The name of every other column that any case has. */
  columns: string[];
  /** Whether any case is a conversation, whose turns are its inputs. */
  hasTurns: boolean;
  hasAttachments: boolean;
  files: AttachedFiles;
  count: number;
  /** Sentences to show the user, such as that a title above the header was left out. */
  notes?: string[];
  /** Reads the cases again, in order, a few hundred at a time. Their ids are distinct. */
  batches(): AsyncIterable<Case[]>;
}

export type FileFormat = "csv" | "tsv" | "xlsx" | "json" | "jsonl" | "yaml";

/** Where the user can name a column, sheet or encoding: in a suite, with flags, on screen or in a config. */
type Remedies = "suite" | "flags" | "screen" | "promptfoo";

export interface FileOptions extends Pick<CaseFile, "encoding" | "sheet"> {
  /** What to call the file. Its extension gives the format. Default: the path. */
  name?: string;
  remedies?: Remedies;
  /** Names the columns of a CSV or TSV file that has no header. */
  header?: string[];
}

export interface CaseFileOptions extends FileOptions, Omit<CaseFile, "file"> {
  /** Where attachments' paths start from. Without it, as for an upload, no path is ever read. */
  folder?: string;
  onProgress?: (rows: number) => void;
}

/** One item of a file, before anyone has said what its columns mean. */
export interface Row {
  value: unknown;
  /** Its line, or its row in a sheet. */
  line: number;
}

export interface RowSource {
  name: string;
  /** A table's columns. Other files name them row by row. */
  header?: string[];
  /** The columns of a table that can hold nothing but text. */
  textColumns?: Set<string>;
  /** What was left out. Complete once the rows have been read to their end. */
  notes: Set<string>;
  /** Such as `cases.csv line 14`. */
  placeOf(line: number): string;
  /** Reads from the start each time. */
  rows(): AsyncIterable<Row> | Iterable<Row>;
}

/** A line of a CSV file or a row of a sheet. */
export interface CellRow {
  cells: string[];
  /** Whether a blank row comes just before it. */
  afterGap?: boolean;
  /** Whether it adds up the rows above it. */
  isTotal?: boolean;
  line: number;
}

/** Tells a table's header from a title above it: the names that the caller looks for among the columns. */
export type IsKnownColumn = (name: string) => boolean;
