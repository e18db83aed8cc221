import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Log } from "../../../../shared/logs/log.ts";
import { isMessages, messageText } from "../../../../shared/messages.ts";
import { isBlank } from "../../../../shared/values.ts";
import { useLogs } from "../../../api/log-list.ts";
import { useProject } from "../../../paths.ts";
import { DrawerSection } from "../../../ui/drawer.tsx";
import { ModelText } from "../../../ui/model-text.tsx";
import { Notice } from "../../../ui/states.tsx";
import { Faint } from "../../../ui/text.tsx";
import { answerText } from "../answer-text.ts";
import { type LogsAddress, writeAddress } from "../list/address.ts";
import { formatMoment } from "../naming.ts";
import { ValueView } from "../value-view.tsx";
import styles from "./detail.module.css";

function Turn({ speaker, children }: { speaker: string; children: ReactNode }): ReactNode {
  return (
    <li data-speaker={speaker}>
      <span>{speaker}</span>
      <div>{children}</div>
    </li>
  );
}

/** What was said, up to and including the answer. Tool calls are among the steps, unless they are all of the answer. */
export function Conversation({ log }: { log: Log }): ReactNode {
  const { input, output, error } = log;
  const answer = answerText(isBlank(output) ? log : { ...log, steps: [] });
  return (
    <DrawerSection title="Conversation">
      <ol className={styles.turns}>
        {isMessages(input) ? (
          input.map((message, index) => (
            <Turn key={index} speaker={message.role}>
              <ValueView value={messageText(message)} />
            </Turn>
          ))
        ) : (
          <Turn speaker="user">{input === null ? <Faint>No input</Faint> : <ValueView value={input} />}</Turn>
        )}
        <Turn speaker="answer">
          {(error === null || answer !== "") && <ModelText text={answer} />}
          {error !== null && <Notice tone="warn">{error}</Notice>}
        </Turn>
      </ol>
    </DrawerSection>
  );
}

interface SameConversationProps {
  conversationId: string;
  address: LogsAddress;
}

export function SameConversation({ conversationId, address }: SameConversationProps): ReactNode {
  const query = { filter: `conversationId = ${JSON.stringify(conversationId)}`, sort: "createdAt" };
  const { data: logs = [], hasNextPage } = useLogs(useProject(), query);
  if (logs.length < 2) return null;
  return (
    <DrawerSection
      title="Logs of this conversation"
      actions={hasNextPage && <Link to={writeAddress(query)}>Show all</Link>}
    >
      <ol className={styles.siblings}>
        {logs.map(({ id, input, createdAt }) => (
          <li key={id}>
            <Link replace to={writeAddress({ ...address, log: id })} aria-current={id === address.log}>
              <span>{input || "No input"}</span>
              <Faint>{formatMoment(createdAt)}</Faint>
            </Link>
          </li>
        ))}
      </ol>
    </DrawerSection>
  );
}
