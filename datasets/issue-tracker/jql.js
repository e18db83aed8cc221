// As much of JQL as questions about this project need: clauses joined by AND and OR, without brackets.

export const ME = "Ada";

const FIELDS = {
  project: () => "OPS",
  key: (issue) => issue.key,
  issuekey: (issue) => issue.key,
  assignee: (issue) => issue.assignee,
  status: (issue) => issue.status,
  statuscategory: (issue) => issue.status,
  duedate: (issue) => issue.duedate,
  due: (issue) => issue.duedate,
  summary: (issue) => issue.summary,
  description: (issue) => issue.description,
  text: (issue) => `${issue.summary} ${issue.description}`,
};

const today = () => new Date().toISOString().slice(0, 10);
const FUNCTIONS = { "currentuser()": () => ME, "startofday()": today, "now()": today };

const OPERATORS = {
  "=": (found, value) => found === value,
  "!=": (found, value) => found !== value,
  "<": (found, value) => found < value,
  "<=": (found, value) => found <= value,
  ">": (found, value) => found > value,
  ">=": (found, value) => found >= value,
  "~": (found, value) => value.split(/\s+/).every((word) => found.includes(word)),
};

const CLAUSE = /^(\w+)\s*(!=|<=|>=|=|<|>|~)\s*(?:"([^"]*)"|'([^']*)'|([\w-]+(?:\(\))?))$/;

/** Splits at a word that stands outside quotes. */
const splitAt = (text, word) => text.split(new RegExp(`\\s+${word}\\s+(?=(?:[^"]*"[^"]*")*[^"]*$)`, "i"));

function clause(text) {
  const [, name, operator, ...forms] = CLAUSE.exec(text.trim()) ?? [];
  if (!name) throw new Error(`Error in the JQL Query: '${text}' is not a field, an operator and a value.`);
  if (!Object.hasOwn(FIELDS, name.toLowerCase())) throw new Error(`Field '${name}' does not exist.`);
  const typed = forms.find((form) => form !== undefined).toLowerCase();
  const value = typed.endsWith("()") ? FUNCTIONS[typed]?.().toLowerCase() : typed;
  if (value === undefined) throw new Error(`Unable to find JQL function '${typed}'.`);
  return (issue) => {
    const found = FIELDS[name.toLowerCase()](issue);
    return found !== null && OPERATORS[operator](found.toLowerCase(), value);
  };
}

/** A test of an issue. Throws where Jira would answer 400. */
export function parseJql(jql) {
  const restriction = jql.replace(/\border\s+by\b.*$/i, "").trim();
  if (!restriction) throw new Error("Unbounded JQL queries are not allowed here. Add a search restriction.");
  const choices = splitAt(restriction, "or").map((part) => splitAt(part, "and").map(clause));
  return (issue) => choices.some((clauses) => clauses.every((holds) => holds(issue)));
}
