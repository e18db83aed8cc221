import type { ReactNode } from "react";
import { formatCost, formatCount, formatDuration, plural } from "../../../shared/format.ts";
import type { RunDetail } from "../../../shared/runs/run.ts";
import { textOf } from "../../../shared/values.ts";
import { CodeBlock } from "../../ui/code.tsx";
import { Facts, Time } from "../../ui/text.tsx";
import { describeUsage } from "../logs/usage.ts";
import { runSource } from "./naming.ts";

function describeCheck({ name, definition }: RunDetail["checks"][number]): string {
  const rules = Object.entries(definition).filter(([key]) => key !== "name");
  const rule = rules.map(([key, value]) => `${key}: ${textOf(value)}`).join(", ");
  return name in definition ? rule : `${name} (${rule})`;
}

function describeKnowledge({
  name,
  hash,
  documents,
  skipped,
  crawl,
}: RunDetail["knowledge"][number]): ReactNode {
  return (
    <div key={`${name} ${hash}`}>
      {name}: {plural(documents, "document")}
      {skipped > 0 && `, ${formatCount(skipped)} skipped`}
      {crawl && (
        <>
          , crawled <Time value={crawl.crawledAt} />
        </>
      )}{" "}
      (content {hash.slice(0, 8)})
    </div>
  );
}

/** What was run: the app's frozen definition, prompts first, and the run's own facts. */
export function RunDefinition({ run }: { run: RunDetail }): ReactNode {
  const { name: _name, system_prompt: systemPrompt, prompt, ...settings } = run.definition;
  return (
    <>
      <Facts
        facts={[
          ["Answers from", runSource(run)],
          ["Started", <Time key="started" value={run.createdAt} />],
          ["Dataset", `${run.dataset} v${run.datasetVersion}`],
          ["Knowledge", run.knowledge.length > 0 && run.knowledge.map(describeKnowledge)],
          ["Checks", run.checks.map(describeCheck).join("\n") || "None for the whole suite"],
          ["Commit", run.commit],
          ["Tokens", describeUsage(run.usage)],
          ["Cost", run.cost !== null && formatCost(run.cost)],
          [
            "Judges' cost",
            run.judgeTokens !== null &&
              `${run.judgeCost === null ? "Unknown" : formatCost(run.judgeCost)}, for ${plural(run.judgeTokens, "token")}`,
          ],
          ["Mean latency", run.meanLatencyMs !== null && formatDuration(run.meanLatencyMs)],
          [
            "Cached",
            !run.replayed && run.cached > 0 && `${formatCount(run.cached)} of ${formatCount(run.total)}`,
          ],
        ]}
      />
      {systemPrompt !== undefined && <CodeBlock label="System prompt" value={systemPrompt} />}
      {prompt !== undefined && <CodeBlock label="Prompt" value={prompt} />}
      <CodeBlock label="Definition" value={settings} />
    </>
  );
}
