import { useQuery } from "@tanstack/react-query";
import { Plug, Plus, Upload, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ApiDefinition } from "../../../../shared/apps/api-tools.ts";
import { operationsQuery, useOffer } from "../../../api/apps.ts";
import { queryClient } from "../../../api/query-client.ts";
import { useProject } from "../../../paths.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { FormDialog } from "../../../ui/dialog.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { FileButton } from "../../../ui/file-button.tsx";
import { Hint, Hinted, LongField } from "../../../ui/hinted.tsx";
import layout from "../../../ui/layout.module.css";
import { LoadingState, Notice } from "../../../ui/states.tsx";
import apps from "../apps.module.css";
import { FIELD_NAMES } from "../field-names.ts";
import { textIn } from "../text-in.ts";
import { orNone, patched } from "../use-draft.ts";
import { AddressField } from "./address-field.tsx";
import styles from "./editor.module.css";
import { Operations } from "./operations.tsx";
import { Card, Fold, Kept, type SectionProps } from "./parts.tsx";
import { removeFrom } from "./removal.ts";

const SHOWN = ["name", "description", "url", "schema", "operations", "read_only", "writes", "headers"];
/** A model chooses badly among many tools, so of a large API none is ticked to begin with. */
const MOST_TICKED = 8;

interface ApiProps {
  api: ApiDefinition;
  onChange: (fields: Partial<ApiDefinition>) => void;
}

function Headers({ api: { url, headers = {} }, onChange }: ApiProps): ReactNode {
  const offered = useOffer(useProject()).data?.secrets ?? [];
  const origin = URL.parse(url)?.origin ?? "";
  const secrets = offered.filter(({ hosts }) => hosts.includes(origin)).map(({ name }) => name);
  const [isAdding, setAdding] = useState(false);
  function set(name: string, value: string | undefined): void {
    onChange({ headers: orNone(patched(headers, { [name]: value })) });
  }
  const hint =
    secrets.length > 0
      ? `Never type a key itself. Name one that this server keeps for this address: ${secrets.map((name) => `\${${name}}`).join(", ")}.`
      : 'Never type a key itself. Whoever runs this server can list it for this address under "secrets" in thumbwheel.yaml, and you then write ${NAME}.';
  return (
    <>
      {Object.entries(headers).map(([name, value]) => (
        <div key={name} className={styles.removable}>
          <TextField label={name} value={value} onChange={({ target }) => set(name, target.value)} />
          <IconButton icon={X} label={`Remove ${name}`} onClick={() => set(name, undefined)} />
        </div>
      ))}
      <div>
        <Button small onClick={() => setAdding(true)}>
          <Plus /> Add a key or header
        </Button>
      </div>
      {isAdding && (
        <FormDialog
          title="Add a key or header"
          description="It is sent with every request, and the model never sees it."
          action="Add"
          onSubmit={async (form) => set(String(form.get("name")).trim(), String(form.get("value")))}
          onClose={() => setAdding(false)}
        >
          <TextField label="Header" name="name" defaultValue="Authorization" required />
          <TextField
            label="Value"
            name="value"
            defaultValue={`Bearer \${${secrets[0] ?? "NAME"}}`}
            required
          />
          <Hint>{hint}</Hint>
        </FormDialog>
      )}
    </>
  );
}

function ApiFields({ api, onChange }: ApiProps): ReactNode {
  const { data, error } = useQuery(operationsQuery(useProject(), api.schema));
  return (
    <>
      <AddressField
        placeholder="https://api.example.com"
        value={api.url}
        onChange={(url) => onChange({ url })}
      />
      {data && <Operations api={api} operations={data.operations} onChange={onChange} />}
      {!data && (error ? <Notice tone="bad">{error.message}</Notice> : <LoadingState rows={2} />)}
      <Fold title="Keys and more">
        <Hinted hint="Helps the model to know when to use it.">
          <TextField
            label={FIELD_NAMES.description}
            value={api.description ?? ""}
            onChange={({ target }) => onChange({ description: target.value || undefined })}
          />
        </Hinted>
        <Headers api={api} onChange={onChange} />
        <Kept value={api} shown={SHOWN} />
      </Fold>
    </>
  );
}

function AddApi({ onAdd, onClose }: { onAdd: (api: ApiDefinition) => void; onClose: () => void }): ReactNode {
  const project = useProject();
  const [typed, setTyped] = useState("");
  const [file, setFile] = useState<File>();
  async function add(): Promise<void> {
    const schema = (file ? await textIn(file) : typed).trim();
    if (!schema) throw new Error("Paste the document or its address, or choose a file.");
    const { title, servers, operations } = await queryClient.fetchQuery(operationsQuery(project, schema));
    const reads = operations.filter(({ write }) => !write).map(({ name }) => name);
    const url = servers
      .map((server) => URL.parse(server, URL.canParse(schema) ? schema : undefined)?.href)
      .find(Boolean);
    onAdd({
      ...(title && { name: title }),
      url: url?.replace(/\/$/, "") ?? "",
      operations: reads.length <= MOST_TICKED ? reads : [],
      schema,
    });
  }
  return (
    <FormDialog
      title="Add an API"
      description="You need its OpenAPI document, which lists what it can do. Its makers often call that openapi.json."
      action="Add"
      onSubmit={add}
      onClose={onClose}
    >
      {!file && (
        <LongField
          label="The document, or its address"
          rows={4}
          placeholder="https://api.example.com/openapi.json"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      )}
      <div className={layout.row}>
        <FileButton small accept=".json,.yaml,.yml" onFiles={([chosen]) => setFile(chosen)}>
          <Upload /> Choose a file
        </FileButton>
        {file?.name}
      </div>
    </FormDialog>
  );
}

export function ApiList({ draft }: SectionProps): ReactNode {
  const { apis = [] } = draft.definition;
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      <p className={apps.soft}>
        An API lets the app look things up in another system, or act there. In this chat and in runs, nothing
        that changes data is really sent.
      </p>
      {apis.map((api, index) => {
        const title = api.name || `API ${index + 1}`;
        return (
          <Card
            key={index}
            icon={Plug}
            title={title}
            onRemove={() => removeFrom(draft, "apis", index, title)}
          >
            <ApiFields
              api={api}
              onChange={(fields) => draft.change({ apis: apis.with(index, patched(api, fields)) })}
            />
          </Card>
        );
      })}
      <div>
        <Button onClick={() => setAdding(true)}>
          <Plus /> Add an API
        </Button>
      </div>
      {isAdding && (
        <AddApi onAdd={(api) => draft.change({ apis: [...apis, api] })} onClose={() => setAdding(false)} />
      )}
    </>
  );
}
