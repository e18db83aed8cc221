import type { ReactNode } from "react";
import type { AgentAttributes, Stage } from "../../../../shared/apps/agent-step.ts";
import type { Step } from "../../../../shared/logs/step.ts";
import { isMessages, messageText } from "../../../../shared/messages.ts";
import { isRecord, textOf, valueAt } from "../../../../shared/values.ts";
import { CodeBlock } from "../../../ui/code.tsx";
import { Notice } from "../../../ui/states.tsx";
import { Badge } from "../../../ui/text.tsx";
import { readable } from "../value-view.tsx";
import styles from "./agent-step.module.css";

const STAGES: Record<Stage, string> = {
  triage: "Triage",
  request: "Write request",
  repair: "Repair request",
  summary: "Summarise",
  answer: "Answer",
  ask: "Ask the user",
  decline: "Decline",
};

/** Any app may log any attributes, so each is read as whatever it turns out to be. */
type Attributes = Partial<Record<keyof AgentAttributes, unknown>>;
const attributesOf = (step: Step): Attributes => step.attributes ?? {};

function stageOf(step: Step): string | undefined {
  const { stage } = attributesOf(step);
  return step.kind === "model" ? Object.entries(STAGES).find(([name]) => name === stage)?.[1] : undefined;
}

export const isApiCall = (step: Step): boolean =>
  step.kind === "tool" && typeof attributesOf(step).sent === "boolean";

export const isAgentStep = (step: Step): boolean => isApiCall(step) || stageOf(step) !== undefined;

/** An address as it was meant, so that a query can be read. */
function decoded(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}

function requestOf(step: Step): { line: string; whole: string } | undefined {
  const { request } = attributesOf(step);
  if (!isRecord(request)) return undefined;
  const [method, url] = [textOf(request.method), decoded(textOf(request.url))];
  const body = request.body === undefined ? "" : `\n\n${readable(request.body)}`;
  return { line: `${method} ${url.replace(/^\w+:\/\/[^/]+/, "")}`, whole: `${method} ${url}${body}` };
}

/** A closed step's name and marks: what was chosen, and whether it went out. */
export function AgentStepTitle({ step }: { step: Step }): ReactNode {
  const { action, problem, sent, status } = attributesOf(step);
  const failure = sent === true && typeof status === "number" ? `HTTP ${status}` : "error";
  return (
    <>
      {stageOf(step) ?? step.name}
      <span className={styles.marks}>
        {action !== undefined && <span>{textOf(action)}</span>}
        {sent === false && <Badge tone="warn">not sent</Badge>}
        {problem !== undefined && <Badge tone="warn">invalid</Badge>}
        {step.error !== undefined && <Badge tone="warn">{failure}</Badge>}
      </span>
    </>
  );
}

export function RequestLine({ step }: { step: Step }): ReactNode {
  const request = isApiCall(step) && requestOf(step);
  return request && <code className={styles.request}>{request.line}</code>;
}

function ModelCall({ step }: { step: Step }): ReactNode {
  const { messages, ...settings } = isRecord(step.input) ? step.input : {};
  const message = valueAt(step.output, "message");
  const prompt =
    isMessages(messages) && messages.map((one) => `[${one.role}]\n${messageText(one)}`).join("\n\n");
  return (
    <>
      {isRecord(message) && (
        <CodeBlock
          label={step.cached ? "Reply, cached or replayed" : "Reply"}
          value={messageText({ role: "assistant", ...message })}
        />
      )}
      <CodeBlock label="Prompt" value={prompt || messages} />
      <CodeBlock
        label={settings.tools ? "Settings and tools" : "Settings"}
        value={JSON.stringify(settings)}
      />
    </>
  );
}

function ApiCall({ step }: { step: Step }): ReactNode {
  const { sent, status, response } = attributesOf(step);
  const request = requestOf(step);
  const isStandIn = sent === false && step.error === undefined;
  const label = isStandIn ? "Stand-in response" : `Response, HTTP ${textOf(status)}`;
  return (
    <>
      {isStandIn && (
        <Notice tone="warn">
          This changes data, so it was not sent, and the model got a stand-in. To send it in a run, list{" "}
          <code>{step.name}</code> under the suite’s <code>allow_writes</code>.
        </Notice>
      )}
      <CodeBlock label={request ? "Request" : "Arguments"} value={request?.whole ?? step.input} />
      {step.output !== undefined && <CodeBlock label={label} value={step.output} />}
      {response !== undefined && <CodeBlock label="Before it was shortened for the model" value={response} />}
    </>
  );
}

export function AgentStepBody({ step }: { step: Step }): ReactNode {
  const { rationale, problem, sent, status } = attributesOf(step);
  const isAnswered = sent === true && status !== undefined;
  return (
    <>
      {Boolean(rationale) && (
        <p className={styles.rationale}>
          <span>Rationale</span> {textOf(rationale)}
        </p>
      )}
      {problem !== undefined && (
        <Notice tone="warn">The request does not fit the schema: {textOf(problem)}.</Notice>
      )}
      {step.error !== undefined && !isAnswered && <Notice tone="warn">{step.error}</Notice>}
      {step.kind === "model" ? <ModelCall step={step} /> : <ApiCall step={step} />}
    </>
  );
}
