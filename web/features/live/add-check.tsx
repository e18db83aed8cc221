import { type ReactNode, useState } from "react";
import { measuredWords } from "../../../shared/analysis/calibration-words.ts";
import { formatCount } from "../../../shared/format.ts";
import type { LiveOffer, NewLiveCheckRequest } from "../../../shared/live/live.ts";
import { addLiveCheck } from "../../api/live.ts";
import { useProject } from "../../paths.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/fields.tsx";
import layout from "../../ui/layout.module.css";
import { Segments } from "../../ui/segments.tsx";
import { SelectField } from "../../ui/select.tsx";
import { Notice } from "../../ui/states.tsx";
import { Faint } from "../../ui/text.tsx";
import { ChoiceFields, choiceIn } from "./choice-fields.tsx";
import { KINDS } from "./kinds.ts";
import styles from "./live.module.css";
import { definitionWords } from "./words.ts";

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
        <div className={styles.about}>
          <p>{definitionWords(check.definition)}</p>
          {check.measurement && (
            <p className={layout.caption}>
              Judged by {check.model}: {measuredWords(check.measurement)}
            </p>
          )}
        </div>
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
