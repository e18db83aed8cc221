import type { PlaygroundAnswer, PlaygroundChat } from "../../../../shared/apps/app-editor.ts";
import { messageOf } from "../../../../shared/errors.ts";
import { textOf } from "../../../../shared/values.ts";
import { streamChat } from "../../../api/apps.ts";
import { plainFault } from "../plain-fault.ts";
import type { Remembered } from "../remembered.ts";
import type { ModelApp } from "../use-draft.ts";

/** The editor's draft, or a version's number. */
export type Side = "draft" | number;

export type Reply = Partial<PlaygroundAnswer> & Pick<PlaygroundAnswer, "steps"> & { isArriving?: boolean };

export interface Exchange {
  id: number;
  question: string;
  variables: Record<string, string>;
  /** One for each side. */
  replies: Reply[];
}

export type Conversation = Remembered<Exchange[]>;

const STOPPED = "Stopped before the answer was complete.";

/** A reload ends whatever was arriving. */
export function revive(exchanges: Exchange[]): Exchange[] {
  return exchanges.map((exchange) => ({
    ...exchange,
    replies: exchange.replies.map((reply) =>
      reply.isArriving ? { ...reply, isArriving: false, error: STOPPED } : reply,
    ),
  }));
}

/** Outside React, so that an answer goes on arriving while another page is looked at. */
const arriving = new WeakMap<Conversation, AbortController>();

export function stop(conversation: Conversation): void {
  arriving.get(conversation)?.abort();
}

/** Each side has its own answers as its history. A question that it failed on is left out. */
export function answeredBy(side: number, exchanges: Exchange[]): Exchange[] {
  return exchanges.filter(({ replies }) => replies[side]?.error === undefined);
}

export async function ask(
  project: string,
  conversation: Conversation,
  { question, variables }: Pick<Exchange, "question" | "variables">,
  sides: Omit<PlaygroundChat, "messages">[],
): Promise<void> {
  const earlier = conversation.get() ?? [];
  const id = Date.now();
  const controller = new AbortController();
  arriving.set(conversation, controller);
  conversation.set([
    ...earlier,
    { id, question, variables, replies: sides.map(() => ({ steps: [], isArriving: true })) },
  ]);

  async function answer(side: Omit<PlaygroundChat, "messages">, place: number): Promise<void> {
    let reply: Reply = { steps: [], isArriving: true };
    function show(next: Reply): void {
      reply = next;
      conversation.set(
        conversation
          .get()
          ?.map((one) => (one.id === id ? { ...one, replies: one.replies.with(place, next) } : one)),
      );
    }
    const history = answeredBy(place, earlier).flatMap((one) => [
      { role: "user", content: one.question },
      { role: "assistant", content: textOf(one.replies[place]?.output) },
    ]);
    const chat = { ...side, variables, messages: [...history, { role: "user", content: question }] };
    const fault = await streamChat(project, chat, controller.signal, (event) => {
      if ("answer" in event) show(event.answer);
      else if ("step" in event) show({ ...reply, steps: [...reply.steps, event.step] });
      else show({ ...reply, output: textOf(reply.output) + event.text });
    }).then(
      () => "The connection ended before the answer was complete.",
      (error) => plainFault(messageOf(error), (side.definition ?? {}) as ModelApp),
    );
    if (reply.isArriving)
      show({ ...reply, isArriving: false, error: controller.signal.aborted ? STOPPED : fault });
  }
  await Promise.all(sides.map(answer));
}
