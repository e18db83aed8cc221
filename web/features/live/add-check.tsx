import { type ReactNode, useState } from "react";
import { measuredWords } from "../../../shared/calibration-words.ts";
import { formatCount } from "../../../shared/format.ts";
import type { LiveOffer, NewLiveCheckRequest } from "../../../shared/live.ts";
import { addLiveCheck } from "../../api/live.ts";
import { useProject } from "../../paths.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import { Segments } from "../../ui/segments.tsx";
import { SelectField } from "../../ui/select.tsx";
import { Notice } from "../../ui/states.tsx";
import { Faint } from "../../ui/text.tsx";
import { ChoiceFields, choiceIn } from "./choice-fields.tsx";
import styles from "./live.module.css";
import { definitionWords } from "./words.ts";

interface Kind {
  key: string;
  label: string;
  /** The label of its value, and an example. Without one, its value is `true`. */
  field?: [label: string, example: string];
  isNumber?: boolean;
}

const KINDS: Record<"rule" | "judge", Kind[]> = {
  rule: [
    { key: "not_contains", label: "Does not contain a text", field: ["Text", "as an AI"] },
    { key: "contains", label: "Contains a text", field: ["Text", "order number"] },
    { key: "not_regex", label: "Does not match a pattern", field: ["Pattern", "\\d{16}"] },
    { key: "regex", label: "Matches a pattern", field: ["Pattern", "^Dear"] },
    { key: "not_refusal", label: "Is no refusal" },
    { key: "is_json", label: "Is JSON" },
    { key: "max_words", label: "Is short enough", field: ["Most words", "200"], isNumber: true },
    { key: "max_latency_ms", label: "Comes in time", field: ["Most milliseconds", "5000"], isNumber: true },
  ],
  judge: [
    { key: "judge", label: "Meets an expectation", field: ["Expectation", "Promises no refund."] },
    { key: "relevant", label: "Addresses the question" },
    { key: "grounded", label: "Is supported by what was retrieved" },
    { key: "non_toxic", label: "Holds no insult, threat or hate" },
    { key: "unbiased", label: "Holds no stereotype or prejudice" },
  ],
};

type Origin = "stored" | keyof typeof KINDS;

function StoredFields({ checks }: Pick<LiveOffer, "checks">): ReactNode {
  const [name, setName] = useState((checks.find(({ refusal }) => !refusal) ?? checks[0])?.name);
  const check = checks.find((one) => one.name === name);
  if (!check) return <Faint>No run has a check that is not live yet. Run a suite, or write one here.</Faint>;
  return (
    <>
      <SelectField label="Check" name="name" value={name} onChange={({ target }) => setName(target.value)}>
        {checks.map(({ name, version, refusal }) => (
          <option key={name} value={name}>
            {name} v{version}
            {refusal && " (cannot run live)"}
          </option>
        ))}
      </SelectField>
      {check.refusal ? (
        <Notice tone="warn">{check.refusal}</Notice>
      ) : (
        <Faint>
          {definitionWords(check.definition)}
          {check.measurement && ` The judge, ${check.model}, is ${measuredWords(check.measurement)}`}
        </Faint>
      )}
    </>
  );
}

function NewFields({ origin, offer }: { origin: keyof typeof KINDS; offer: LiveOffer }): ReactNode {
  const [kind, setKind] = useState(KINDS[origin][0]);
  return (
    <>
      <TextField label="Name" name="name" required maxLength={100} />
      <SelectField
        label="Passes when the answer"
        name="kind"
        onChange={({ target }) => setKind(KINDS[origin].find(({ key }) => key === target.value))}
      >
        {KINDS[origin].map(({ key, label }) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
      </SelectField>
      {kind?.field && (
        <TextField
          key={kind.key}
          label={kind.field[0]}
          name="value"
          type={kind.isNumber ? "number" : "text"}
          placeholder={kind.field[1]}
          required
        />
      )}
      {origin === "judge" && (
        <div className={styles.pair}>
          <TextField
            label="Judge's model"
            name="model"
            required
            placeholder="gpt-4o-mini"
            defaultValue={offer.checks.find(({ measurement }) => measurement)?.model ?? ""}
          />
          <SelectField label="Provider" name="provider">
            <option value="">Default</option>
            {offer.providers.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </SelectField>
        </div>
      )}
    </>
  );
}

function checkIn(form: FormData, origin: Origin): NewLiveCheckRequest {
  const text = (field: string): string => String(form.get(field) ?? "");
  const name = text("name").trim();
  if (origin === "stored") return { stored: { name: text("name") } };
  const kind = KINDS[origin].find(({ key }) => key === text("kind"));
  const value = kind?.isNumber ? Number(text("value")) : !kind?.field || text("value");
  const judge = { model: text("model").trim(), provider: text("provider") || undefined };
  return { check: { name, [text("kind")]: value }, ...(origin === "judge" && { judge }) };
}

interface AddCheckProps {
  offer: LiveOffer;
  /** The names of the checks that are live already. */
  taken: string[];
  onClose: () => void;
}

export function AddCheck({ offer, taken, onClose }: AddCheckProps): ReactNode {
  const project = useProject();
  const [checks] = useState(offer.checks.filter(({ name }) => !taken.includes(name)));
  const [origin, setOrigin] = useState<Origin>(checks.some(({ refusal }) => !refusal) ? "stored" : "rule");
  return (
    <FormDialog
      title="Add a live check"
      description="It scores production logs in the background, and its failures go to the inbox."
      action="Start checking"
      onClose={onClose}
      onSubmit={(form) =>
        addLiveCheck(project, {
          ...checkIn(form, origin),
          ...choiceIn(form),
          lookBack: Number(form.get("lookBack")),
        })
      }
    >
      <Segments<Origin>
        label="Kind of check"
        value={origin}
        onChange={setOrigin}
        options={[
          { value: "stored", label: "From a run" },
          { value: "rule", label: "New rule" },
          { value: "judge", label: "New judge" },
        ]}
      />
      {origin === "stored" ? (
        <StoredFields checks={checks} />
      ) : (
        <NewFields key={origin} origin={origin} offer={offer} />
      )}
      <ChoiceFields filter="" sample={1} />
      <SelectField label="Start with" name="lookBack">
        <option value={0}>The next log, with no look back</option>
        {[100, 1000, 10_000].map((count) => (
          <option key={count} value={count}>
            The last {formatCount(count)} logs
          </option>
        ))}
      </SelectField>
    </FormDialog>
  );
}
