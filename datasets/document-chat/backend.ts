import Database from "better-sqlite3";

export interface Note {
  id: string;
  text: string;
}

export interface Passage {
  /** The id of its note. */
  source: string;
  text: string;
}

/** What the back end needs from whoever runs it. */
export interface Services {
  complete(messages: { role: string; content: string }[]): Promise<string>;
  onRetrieval(query: string, passages: Passage[]): void;
}

const PASSAGES_SHOWN = 3;
const INSTRUCTIONS = "Answer the question from the notes, in one short sentence. If they do not say, say so.";

const db = new Database(":memory:");
db.exec(`
  CREATE TABLE accounts (id INTEGER PRIMARY KEY AUTOINCREMENT);
  CREATE TABLE selections (account INTEGER REFERENCES accounts ON DELETE CASCADE, source TEXT);
  CREATE VIRTUAL TABLE passages USING fts5(text, source UNINDEXED, account UNINDEXED, tokenize = porter);
`);

export function createAccount(): number {
  return Number(db.prepare("INSERT INTO accounts DEFAULT VALUES").run().lastInsertRowid);
}

export function deleteAccount(account: number): void {
  db.prepare("DELETE FROM passages WHERE account = ?").run(account);
  db.prepare("DELETE FROM accounts WHERE id = ?").run(account);
}

/** Each sentence becomes a passage. */
export function addNote(account: number, { id, text }: Note): void {
  const insert = db.prepare("INSERT INTO passages (text, source, account) VALUES (?, ?, ?)");
  for (const sentence of text.trim().split(/(?<=\.)\s+/)) insert.run(sentence, id, account);
}

export function selectNote(account: number, id: string): void {
  db.prepare("INSERT INTO selections (account, source) VALUES (?, ?)").run(account, id);
}

/** The passages of the selected notes that share the most words with the question. */
function retrieve(account: number, question: string): Passage[] {
  // Not by BM25, whose scores depend on what other accounts hold at that moment.
  const search = db.prepare<object, Passage>(`
    SELECT source, text FROM passages
    WHERE account = :account
      AND source IN (SELECT source FROM selections WHERE account = :account)
    ORDER BY (
      SELECT count(*) FROM json_each(:words) AS word, passages(word.value) AS hit
      WHERE hit.rowid = passages.rowid
    ) DESC, rowid
    LIMIT ${PASSAGES_SHOWN}
  `);
  const words = (question.match(/[\p{L}\p{N}]{4,}/gu) ?? []).map((word) => `"${word}"`);
  return search.all({ account, words: JSON.stringify(words) });
}

export async function ask(account: number, question: string, services: Services): Promise<string> {
  const passages = retrieve(account, question);
  services.onRetrieval(question, passages);
  const notes = passages.map(({ text }) => text).join("\n");
  return services.complete([
    { role: "system", content: INSTRUCTIONS },
    { role: "user", content: `Notes:\n${notes}\n\nQuestion: ${question}` },
  ]);
}
