import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { AppDetail } from "../../../../shared/apps/app-editor.ts";
import type { WebSource } from "../../../../shared/apps/knowledge.ts";
import { plural } from "../../../../shared/format.ts";
import { canonicalJson } from "../../../../shared/values.ts";
import { refreshKnowledge, useKnowledgeStatus } from "../../../api/apps.ts";
import { Button } from "../../../ui/button.tsx";
import { Hint } from "../../../ui/hinted.tsx";
import layout from "../../../ui/layout.module.css";
import { SelectField } from "../../../ui/select.tsx";
import { Notice } from "../../../ui/states.tsx";
import { Faint, Time } from "../../../ui/text.tsx";
import { FIELD_NAMES } from "../field-names.ts";
import { useAppKey } from "../paths.ts";
import { type ModelApp, orNone, patched } from "../use-draft.ts";
import { AddressField } from "./address-field.tsx";
import styles from "./editor.module.css";
import type { EntryProps } from "./knowledge.tsx";
import { Fold } from "./parts.tsx";

const DEFAULT_DEPTH = 2;
const SCHEDULES: Record<string, string> = {
  "": "Only when asked",
  "@daily": "Every day",
  "@weekly": "Every week",
};

export function SiteFields({ entry, web, onChange }: EntryProps & { web: WebSource }): ReactNode {
  const set = (fields: Partial<WebSource>): void =>
    onChange({ source: { ...entry.source, web: patched(web, fields) } });
  function setCrawler(fields: NonNullable<WebSource["crawler"]>): void {
    set({ crawler: orNone(patched(web.crawler ?? {}, fields)) });
  }
  const depth = web.crawler?.enabled ? web.crawler.max_depth || DEFAULT_DEPTH : 0;
  const schedule = (entry.refresh_enabled && entry.refresh_schedule) || "";
  return (
    <>
      {web.urls.map((url, index) => (
        <AddressField
          key={index}
          placeholder="https://help.example.com"
          value={url}
          onChange={(typed) => set({ urls: web.urls.with(index, typed) })}
        />
      ))}
      <div className={styles.pair}>
        <SelectField
          label="Read"
          value={depth}
          onChange={({ target }) => {
            const chosen = Number(target.value);
            setCrawler({ enabled: chosen > 0 || undefined, max_depth: chosen || undefined });
          }}
        >
          {[...new Set([0, 1, 2, 3, depth])].map((links) => (
            <option key={links} value={links}>
              {links === 0 ? "Only this page" : `Pages up to ${plural(links, "link")} away`}
            </option>
          ))}
        </SelectField>
        <SelectField
          label={FIELD_NAMES.refresh_schedule}
          value={schedule}
          onChange={({ target }) =>
            onChange({
              refresh_enabled: target.value ? true : undefined,
              refresh_schedule: target.value || undefined,
            })
          }
        >
          {[...new Set([...Object.keys(SCHEDULES), schedule])].map((one) => (
            <option key={one} value={one}>
              {SCHEDULES[one] ?? one}
            </option>
          ))}
        </SelectField>
      </div>
      <SelectField
        label="Of each page, keep"
        value={web.crawler?.readability ? "main" : "whole"}
        onChange={({ target }) => setCrawler({ readability: target.value === "main" || undefined })}
      >
        <option value="main">Only the main text</option>
        <option value="whole">All of it, with sidebars and footer</option>
      </SelectField>
    </>
  );
}

function SavedCrawl({ version, index }: { version: number; index: number }): ReactNode {
  const key = useAppKey();
  const { data, error } = useKnowledgeStatus(key, version);
  const refresh = useMutation({ mutationFn: () => refreshKnowledge(key, version) });
  const { crawl, documents = [], skipped = [] } = data?.[index] ?? {};
  const fault = (error ?? refresh.error)?.message ?? crawl?.error;
  return (
    <>
      {crawl && (
        <div className={layout.row}>
          <Faint>
            {crawl.crawledAt ? (
              <>
                Read {plural(documents.length, "page")} <Time value={crawl.crawledAt} />.
              </>
            ) : (
              "Not read yet."
            )}
          </Faint>
          <Button small disabled={crawl.refreshing || refresh.isPending} onClick={() => refresh.mutate()}>
            {crawl.refreshing ? "Reading…" : "Read now"}
          </Button>
        </div>
      )}
      {fault && <Notice tone="warn">{fault}</Notice>}
      {skipped.length > 0 && (
        <Fold title={`${plural(skipped.length, "page")} left out`}>
          {skipped.map(({ name, reason }) => (
            <Hint key={name}>
              {name} {reason}.
            </Hint>
          ))}
        </Fold>
      )}
    </>
  );
}

export function CrawlStatus({ app, web }: { app: AppDetail; web: WebSource }): ReactNode {
  const { knowledge = [] } = app.definition as ModelApp;
  const index = knowledge.findIndex(({ source }) => canonicalJson(source.web) === canonicalJson(web));
  if (app.version === null || index < 0)
    return <Hint>The site is read when you next chat or save, which can take a while.</Hint>;
  return <SavedCrawl version={app.version} index={index} />;
}
