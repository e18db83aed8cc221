import { type ReactNode, useId } from "react";
import { useModels, useOffer } from "../../../api/apps.ts";
import { useProject } from "../../../paths.ts";
import { Command } from "../../../ui/code.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { Hint, Hinted, LongField } from "../../../ui/hinted.tsx";
import layout from "../../../ui/layout.module.css";
import { SelectField } from "../../../ui/select.tsx";
import { Notice } from "../../../ui/states.tsx";
import { FIELD_NAMES } from "../field-names.ts";
import type { Draft } from "../use-draft.ts";
import styles from "./editor.module.css";
import { Fold, Kept, NumberField, type SectionProps } from "./parts.tsx";

const SHOWN = [
  "model",
  "provider",
  "system_prompt",
  "prompt",
  "temperature",
  "max_tokens",
  "knowledge",
  "apis",
];
const SUGGESTED = 6;

function NoProvider(): ReactNode {
  return (
    <div className={layout.stack}>
      <Notice tone="warn">
        <strong>This server has no model to talk to yet.</strong> Whoever runs it needs to start it again in
        one of these ways, or list providers in thumbwheel.yaml. What you write here is kept.
      </Notice>
      <Command>OPENAI_API_KEY=sk-... thumbwheel serve</Command>
      <Command>OPENAI_BASE_URL=http://localhost:11434/v1 thumbwheel serve</Command>
    </div>
  );
}

function ModelFields({ draft: { definition, change } }: { draft: Draft }): ReactNode {
  const project = useProject();
  const listId = useId();
  const offer = useOffer(project).data;
  const offered = [...(offer?.defaultProvider ? [""] : []), ...(offer?.providers ?? [])];
  // A new app starts at the first provider that there is.
  const provider = definition.provider ?? (definition.model ? "" : (offered[0] ?? ""));
  const isOffered = offered.includes(provider);
  const models = useModels(project, provider || undefined, isOffered);
  const choose = (model: string): void => change({ model, provider: provider || undefined });
  return (
    <>
      {offer && offered.length === 0 && <NoProvider />}
      <div className={styles.pair}>
        <TextField
          label={FIELD_NAMES.model}
          list={listId}
          placeholder={models.length > 0 ? "Choose or type a name" : "gpt-4o-mini"}
          value={definition.model}
          onChange={({ target }) => choose(target.value.trim())}
        />
        {offered.some((name) => name !== "" || !isOffered) && (
          <SelectField
            label={FIELD_NAMES.provider}
            value={provider}
            onChange={({ target }) => change({ provider: target.value || undefined })}
          >
            {[...new Set([provider, ...offered])].sort().map((name) => (
              <option key={name} value={name}>
                {name || "Default"}
                {!offered.includes(name) && " (not on this server)"}
              </option>
            ))}
          </SelectField>
        )}
      </div>
      <datalist id={listId}>
        {models.map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
      {!definition.model && models.length > 0 && models.length <= SUGGESTED && (
        <div className={styles.suggestions}>
          {models.map((model) => (
            <button key={model} type="button" onClick={() => choose(model)}>
              Use {model}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

export function Instructions({ draft }: SectionProps): ReactNode {
  const { definition, change } = draft;
  return (
    <>
      <ModelFields draft={draft} />
      <LongField
        label={FIELD_NAMES.system_prompt}
        rows={12}
        placeholder="You answer questions about our bike shop. Be brief and friendly. If you do not know, say so."
        hint="Who the app is, what it should do, and what it must not. Write as you would to a new colleague."
        value={definition.system_prompt ?? ""}
        onChange={({ target }) => change({ system_prompt: target.value || undefined })}
      />
      <Fold title="More settings" open={definition.prompt !== undefined}>
        {definition.messages === undefined && (
          <LongField
            label={FIELD_NAMES.prompt}
            rows={2}
            placeholder="{{ input }}"
            hint="{{ input }} stands for what the user typed. Any other name in braces is a value that each case gives."
            value={definition.prompt ?? ""}
            onChange={({ target }) => change({ prompt: target.value || undefined })}
          />
        )}
        <div className={styles.pair}>
          <Hinted hint="From 0, the steadiest, to 2.">
            <NumberField
              label={FIELD_NAMES.temperature}
              min={0}
              max={2}
              step={0.1}
              value={definition.temperature}
              onChange={(temperature) => change({ temperature })}
            />
          </Hinted>
          <Hinted hint="In tokens, each a little less than a word.">
            <NumberField
              label={FIELD_NAMES.max_tokens}
              min={1}
              value={definition.max_tokens}
              onChange={(max_tokens) => change({ max_tokens })}
            />
          </Hinted>
        </div>
        <Hint>For any other setting, export the app, edit the file and import it.</Hint>
      </Fold>
      <Kept value={definition} shown={SHOWN} />
    </>
  );
}
