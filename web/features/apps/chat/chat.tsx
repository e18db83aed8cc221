import { Columns2, MessageSquare, RotateCcw } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { useDefinition } from "../../../api/apps.ts";
import { Button } from "../../../ui/button.tsx";
import { Drawer, DrawerSection } from "../../../ui/drawer.tsx";
import { EmptyState } from "../../../ui/states.tsx";
import { Faint } from "../../../ui/text.tsx";
import { Steps } from "../../logs/steps/steps.tsx";
import { describeSpend } from "../../logs/usage.ts";
import { NewCaseDialog } from "../cases/case-dialog.tsx";
import type { SectionProps } from "../editor/parts.tsx";
import { useAppKey, useViewParam } from "../paths.ts";
import { useRemembered } from "../remembered.ts";
import { variablesIn } from "../variables.ts";
import styles from "./chat.module.css";
import { Composer, type Typed } from "./composer.tsx";
import { answeredBy, ask, type Exchange, revive, type Side, stop } from "./conversation.ts";
import { ReplyView } from "./reply.tsx";
import { nameOf, SidePickers, sidesIn } from "./sides.tsx";

const NOTHING_TYPED: Typed = { question: "", variables: {} };

/** Keeps the newest words in view, unless the reader has scrolled up. */
function useFollowing(exchanges: Exchange[] | undefined) {
  const ref = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    const isNew = exchanges?.at(-1)?.replies.every((reply) => reply.isArriving && !reply.output);
    if (isAtEnd.current || isNew) ref.current?.scrollTo({ top: ref.current.scrollHeight });
  }, [exchanges]);
  function onScroll(): void {
    const { scrollTop = 0, clientHeight = 0, scrollHeight = 0 } = ref.current ?? {};
    isAtEnd.current = scrollHeight - scrollTop - clientHeight < 40;
  }
  return { ref, onScroll };
}

export function Chat({ app, draft }: SectionProps): ReactNode {
  const key = useAppKey();
  const [param, setParam] = useViewParam("chat");
  const sides = sidesIn(param, app.versions);
  const [stored, conversation] = useRemembered(["chat", app.name, app.createdAt, sides], revive);
  const [typed = NOTHING_TYPED, composer] = useRemembered<Typed>(["typed", app.name, app.createdAt]);
  const [open, setOpen] = useState<{ what: "steps" | "case"; id: number; side: number }>();
  const following = useFollowing(stored);
  const exchanges = stored ?? [];
  const last = exchanges.at(-1);
  const isBusy = last?.replies.some((reply) => reply.isArriving) ?? false;

  const [left, right] = sides.map((side) => (side === "draft" ? undefined : side));
  const definitions = [
    sides.includes("draft") ? draft.definition : undefined,
    useDefinition(key, left).data,
    useDefinition(key, right).data,
  ];
  const names = variablesIn(definitions, app.inputName);
  const obstacle =
    sides.includes("draft") && !draft.definition.model ? "Choose a model to start." : undefined;
  const setSides = (next: Side[]): void => setParam(next.join() === "draft" ? undefined : next.join());

  function send(question: string): void {
    const variables = Object.fromEntries(names.map((name) => [name, typed.variables[name] ?? ""]));
    // An unedited draft is its version, which may use what only the operator's own file may.
    const asked = sides.map((side) =>
      side === "draft" && !draft.isUnsaved ? (app.version as number) : side,
    );
    const requests = asked.map((side) => ({
      app: app.name,
      ...(side === "draft" ? { definition: draft.definition } : { version: side }),
    }));
    void ask(key.project, conversation, { question, variables }, requests);
  }

  function startOver(): void {
    stop(conversation);
    conversation.set(undefined);
  }

  const place = exchanges.findIndex(({ id }) => id === open?.id);
  const opened = open && exchanges[place]?.replies[open.side];
  const close = (): void => setOpen(undefined);
  return (
    <section aria-label="Chat" className={styles.chat} data-sides={sides.length}>
      <SidePickers
        app={app}
        sides={sides}
        isEdited={draft.isEdited}
        onChange={setSides}
        onNewChat={last && startOver}
      />
      <div role="log" aria-label="Messages" className={styles.messages} {...following}>
        {!last && (
          <EmptyState
            icon={sides.length > 1 ? Columns2 : MessageSquare}
            title={sides.length > 1 ? `${nameOf(sides[0])} beside ${nameOf(sides[1])}` : "Try it here"}
            description={
              sides.length > 1
                ? "Both get the same questions, so that you can see which answers better."
                : "Each message uses the settings as they stand, saved or not. Any answer can become a case."
            }
          />
        )}
        {exchanges.map(({ id, question, replies }) => (
          <div key={id} className={styles.exchange}>
            <p dir="auto" className={styles.question}>
              {question}
            </p>
            {replies.map((reply, side) => (
              <ReplyView
                key={side}
                label={`Answer from ${nameOf(sides[side])}`}
                reply={reply}
                onSteps={() => setOpen({ what: "steps", id, side })}
                onSave={() => setOpen({ what: "case", id, side })}
              />
            ))}
          </div>
        ))}
        {last && !isBusy && (
          <div className={styles.again}>
            <Button
              small
              disabled={obstacle !== undefined}
              onClick={() => {
                conversation.set(exchanges.slice(0, -1));
                send(last.question);
              }}
            >
              <RotateCcw /> Ask again
            </Button>
          </div>
        )}
      </div>
      <Composer
        {...{ typed, names, obstacle, isBusy }}
        onChange={(next) => composer.set(next)}
        onStop={() => stop(conversation)}
        onSend={() => {
          send(typed.question.trim());
          composer.set({ ...typed, question: "" });
        }}
      />
      {opened && open.what === "steps" && (
        <Drawer
          title={`How ${sides[open.side] === "draft" ? "the draft" : nameOf(sides[open.side])} answered`}
          onClose={close}
        >
          <DrawerSection
            title="Steps"
            actions={opened.steps.length > 1 && <Faint>{describeSpend(opened)}</Faint>}
          >
            <Steps
              key={`${open.id} ${open.side}`}
              steps={opened.steps}
              opensFirst={opened.steps.length === 1}
            />
          </DrawerSection>
        </Drawer>
      )}
      {opened && open.what === "case" && (
        <NewCaseDialog
          app={app}
          questions={answeredBy(open.side, exchanges.slice(0, place + 1)).map(({ question }) => question)}
          columns={exchanges[place]?.variables}
          onClose={close}
        />
      )}
    </section>
  );
}
