import { type ReactNode, useState } from "react";
import type { ImportChoices, ImportPreview } from "../../../../shared/datasets/dataset-import.ts";
import { SelectField } from "../../../ui/select.tsx";

export type ReadingChoices = Omit<ImportChoices, "dataset">;

export const MAPPED = { input: "Input", expected: "Expected", id: "Id" };
type Mapped = keyof typeof MAPPED;

/** No column has this name, as names are trimmed. */
const UNCHOSEN = " ";

const ENCODINGS = {
  "utf-8": "UTF-8",
  "utf-16le": "UTF-16",
  "windows-1252": "Western (Windows-1252)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1251": "Cyrillic (Windows-1251)",
  macintosh: "Western (Mac)",
  shift_jis: "Japanese (Shift JIS)",
  gb18030: "Simplified Chinese (GB 18030)",
  big5: "Traditional Chinese (Big5)",
  "euc-kr": "Korean (EUC-KR)",
};

function options(names: string[]): ReactNode {
  return names.map((name) => (
    <option key={name} value={name}>
      {name}
    </option>
  ));
}

const unchosen = (
  <option disabled value={UNCHOSEN}>
    Choose…
  </option>
);

interface MappingFieldsProps {
  preview: ImportPreview;
  choices: ReadingChoices;
  /** Whether the file is text, which may be in another encoding. */
  isText: boolean;
  onChange: (choices: ReadingChoices) => void;
}

export function MappingFields({ preview, choices, isText, onChange }: MappingFieldsProps): ReactNode {
  // A sheet that cannot be read gives no list, and the way to another must stay.
  const [sheets, setSheets] = useState(preview.sheets);
  if (preview.sheets.length > sheets.length) setSheets(preview.sheets);

  function columnOf(field: Mapped): string {
    const isOpen = field === "input" ? preview.plan === null : preview.ambiguous.includes(field);
    return choices[field] ?? preview.mapping[field] ?? (isOpen ? UNCHOSEN : "");
  }

  return (
    <>
      {sheets.length > 1 && (
        <SelectField
          label="Sheet"
          value={choices.sheet ?? preview.sheet ?? UNCHOSEN}
          onChange={({ target }) => onChange({ sheet: target.value })}
        >
          {unchosen}
          {options(sheets)}
        </SelectField>
      )}
      {preview.columns.length > 0 &&
        (Object.keys(MAPPED) as Mapped[]).map((field) => (
          <SelectField
            key={field}
            label={MAPPED[field]}
            value={columnOf(field)}
            onChange={({ target }) => onChange({ ...choices, [field]: target.value })}
          >
            {columnOf(field) === UNCHOSEN && unchosen}
            {options(preview.columns)}
            <option value="">{field === "id" ? "From the input" : "None"}</option>
          </SelectField>
        ))}
      {isText && (
        <SelectField
          label="Encoding"
          value={choices.encoding ?? "utf-8"}
          onChange={({ target }) => onChange({ encoding: target.value })}
        >
          {Object.entries(ENCODINGS).map(([encoding, label]) => (
            <option key={encoding} value={encoding}>
              {label}
            </option>
          ))}
        </SelectField>
      )}
    </>
  );
}
