import { useMutation } from "@tanstack/react-query";
import { Files, FileText, Globe, Upload, X } from "lucide-react";
import type { ReactNode } from "react";
import type { KnowledgeDefinition, KnowledgeDocument } from "../../../../shared/apps/knowledge.ts";
import { messageOf } from "../../../../shared/errors.ts";
import { plural } from "../../../../shared/format.ts";
import { readDocument } from "../../../api/apps.ts";
import { useProject } from "../../../paths.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { TextField } from "../../../ui/fields.tsx";
import { FileButton } from "../../../ui/file-button.tsx";
import { Hint, Hinted, LongField } from "../../../ui/hinted.tsx";
import layout from "../../../ui/layout.module.css";
import { Notice } from "../../../ui/states.tsx";
import { Faint } from "../../../ui/text.tsx";
import { offerUndo } from "../../../ui/toasts.tsx";
import apps from "../apps.module.css";
import { FIELD_NAMES } from "../field-names.ts";
import { orNone, patched } from "../use-draft.ts";
import styles from "./editor.module.css";
import { Card, Fold, NumberField, type SectionProps } from "./parts.tsx";
import { removeFrom } from "./removal.ts";
import { CrawlStatus, SiteFields } from "./site.tsx";

export interface EntryProps {
  entry: KnowledgeDefinition;
  onChange: (fields: Partial<KnowledgeDefinition>) => void;
}

function lengthOf({ text = "", pages }: KnowledgeDocument): string {
  return pages ? plural(pages.length, "page") : plural(text.split(/\s+/).filter(Boolean).length, "word");
}

function SearchFields({ entry, onChange }: EntryProps): ReactNode {
  const { rag_settings: settings = {} } = entry;
  function set(fields: typeof settings): void {
    onChange({ rag_settings: orNone(patched(settings, fields)) });
  }
  return (
    <Fold title="More settings">
      <Hinted hint="Answers cite a text by this name.">
        <TextField
          label="Name"
          value={entry.name ?? ""}
          onChange={({ target }) => onChange({ name: target.value || undefined })}
        />
      </Hinted>
      <div className={styles.pair}>
        <NumberField
          label={FIELD_NAMES.results_count}
          min={1}
          placeholder="3"
          value={settings.results_count}
          onChange={(results_count) => set({ results_count })}
        />
        <NumberField
          label={FIELD_NAMES.chunk_size}
          min={50}
          placeholder="2000"
          value={settings.chunk_size}
          onChange={(chunk_size) => set({ chunk_size })}
        />
      </div>
      <Hinted hint="With one, passages are found by their meaning as well as by their words.">
        <TextField
          label={FIELD_NAMES.embedding_model}
          placeholder="None"
          value={settings.embedding_model ?? ""}
          onChange={({ target }) => set({ embedding_model: target.value.trim() || undefined })}
        />
      </Hinted>
    </Fold>
  );
}

function unusedName(wanted: string, entries: KnowledgeDefinition[]): string {
  const tried = [wanted, ...entries.map((_, index) => `${wanted} ${index + 2}`)];
  return tried.find((name) => !entries.some((entry) => entry.name === name)) as string;
}

/** Uploads gather in one entry, where a file takes the place of one with its name. */
function withDocuments(entries: KnowledgeDefinition[], added: KnowledgeDocument[]): KnowledgeDefinition[] {
  const index = entries.findLastIndex(({ source }) => source.documents);
  const entry = entries[index];
  if (!entry) return [...entries, { name: unusedName("Documents", entries), source: { documents: added } }];
  const kept = (entry.source.documents ?? []).filter(({ name }) => !added.some((one) => one.name === name));
  return entries.with(index, { ...entry, source: { ...entry.source, documents: [...kept, ...added] } });
}

export function KnowledgeList({ app, draft }: SectionProps): ReactNode {
  const project = useProject();
  const { knowledge: entries = [] } = draft.definition;
  const putBack = (document: KnowledgeDocument): void =>
    draft.change((now) => ({ knowledge: withDocuments(now.knowledge ?? [], [document]) }));
  const upload = useMutation({
    /** Gives why each file that could not be read was left out. */
    async mutationFn(files: File[]) {
      const faults: string[] = [];
      for (const file of files)
        await readDocument(project, file).then(putBack, (error) => faults.push(messageOf(error)));
      return faults;
    },
  });

  function add(name: string, source: KnowledgeDefinition["source"]): void {
    if (!upload.isPending) upload.reset();
    draft.change({ knowledge: [...entries, { name: unusedName(name, entries), source }] });
  }

  function card(entry: KnowledgeDefinition, index: number): ReactNode {
    const { source } = entry;
    const title = entry.name || `Knowledge ${index + 1}`;
    const onChange: EntryProps["onChange"] = (fields) =>
      draft.change({ knowledge: entries.with(index, patched(entry, fields)) });
    const textKey = source.text === undefined ? "content" : "text";
    const files = [source.files ?? [], source.filestore?.path ?? []].flat();
    function remove(document: KnowledgeDocument): void {
      const documents = source.documents?.filter((other) => other !== document) ?? [];
      if (documents.length === 0 && Object.keys(source).length === 1) {
        removeFrom(draft, "knowledge", index, document.name);
        return;
      }
      onChange({ source: { ...source, documents } });
      offerUndo(`Removed ${document.name}.`, () => putBack(document));
    }
    return (
      <Card
        key={index}
        icon={source.web ? Globe : source[textKey] === undefined ? Files : FileText}
        title={title}
        onRemove={() => removeFrom(draft, "knowledge", index, title)}
      >
        {source[textKey] !== undefined && (
          <LongField
            label="Text"
            rows={5}
            placeholder="Paste a policy, a price list or answers to common questions."
            value={source[textKey]}
            onChange={({ target }) => onChange({ source: { ...source, [textKey]: target.value } })}
          />
        )}
        {source.documents && (
          <ul className={styles.documents}>
            {source.documents.map((document, place) => (
              <li key={place}>
                {document.name} <Faint>{lengthOf(document)}</Faint>
                <IconButton
                  small
                  icon={X}
                  label={`Remove ${document.name}`}
                  onClick={() => remove(document)}
                />
              </li>
            ))}
          </ul>
        )}
        {files.length > 0 && (
          <Hint>Files, as they were when the suite was last run or applied: {files.join(", ")}</Hint>
        )}
        {source.web && <SiteFields entry={entry} web={source.web} onChange={onChange} />}
        {source.web && <CrawlStatus app={app} web={source.web} />}
        <SearchFields entry={entry} onChange={onChange} />
      </Card>
    );
  }

  return (
    <>
      <p className={apps.soft}>
        For each question, the app looks up the passages that fit best, answers from them, and says where they
        came from.
      </p>
      <div className={layout.row}>
        <Button onClick={() => add("Notes", { text: "" })}>
          <FileText /> Write text
        </Button>
        <FileButton
          multiple
          disabled={upload.isPending}
          title="PDF, Word, Markdown, HTML or plain text"
          onFiles={upload.mutate}
        >
          <Upload /> {upload.isPending ? "Reading…" : "Upload documents"}
        </FileButton>
        <Button onClick={() => add("Website", { web: { urls: [""], crawler: { readability: true } } })}>
          <Globe /> Add a website
        </Button>
      </div>
      {upload.data?.map((fault) => (
        <Notice key={fault} tone="bad">
          {fault}
        </Notice>
      ))}
      {entries.map(card)}
    </>
  );
}
