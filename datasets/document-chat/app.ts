import { addNote, ask, createAccount, deleteAccount, type Note, selectNote } from "./backend.ts";

interface Case {
  question: string;
  selected: Note;
  unselected: Note;
}

/** The parts of Thumbwheel's context that this app uses. */
interface Context {
  /** What `setup` returned: the account. */
  fixture: number;
  step(step: { kind: "retrieval"; name: string; input: unknown; output: unknown }): void;
  chat(request: { messages: unknown[] }): Promise<{ text: string }>;
}

export function setup({ selected, unselected }: Case): number {
  const account = createAccount();
  // The unselected note goes in first, so that it would win a tie.
  addNote(account, unselected);
  addNote(account, selected);
  selectNote(account, selected.id);
  return account;
}

export function teardown(_: Case, { fixture }: Context): void {
  deleteAccount(fixture);
}

export default function answer({ question }: Case, { fixture, step, chat }: Context): Promise<string> {
  return ask(fixture, question, {
    complete: async (messages) => (await chat({ messages })).text,
    onRetrieval: (input, output) => step({ kind: "retrieval", name: "search notes", input, output }),
  });
}
