// A stand-in for Jira Cloud, with five invented issues in memory: node jira.js [PORT]

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { parseJql } from "./jql.js";

const issues = [];
const add = (issue) =>
  issues.push({ id: `${10001 + issues.length}`, key: `OPS-${issues.length + 1}`, ...issue });
for (const issue of JSON.parse(readFileSync(new URL("issues.json", import.meta.url), "utf8"))) add(issue);
const comments = [];

const refuse = (status, message) => [status, { errorMessages: [message], errors: {} }];
const refuseField = (field, message) => [400, { errorMessages: [], errors: { [field]: message } }];

const isDocument = (value) => value?.type === "doc" && value.version === 1 && Array.isArray(value.content);
const wordsOf = (node) => node?.text ?? (node?.content ?? []).map(wordsOf).join(" ");
const documentOf = (text) => ({
  type: "doc",
  version: 1,
  content: [{ type: "paragraph", content: [{ type: "text", text }] }],
});

function shown(issue, names, origin) {
  const all = {
    summary: issue.summary,
    description: documentOf(issue.description),
    status: { name: issue.status },
    assignee: issue.assignee && { displayName: issue.assignee },
    duedate: issue.duedate,
  };
  const wanted = Object.entries(all).filter(([name]) => names.includes(name) || names.includes("*all"));
  const { id, key } = issue;
  if (wanted.length === 0) return { id };
  return { id, key, self: `${origin}/rest/api/3/issue/${id}`, fields: Object.fromEntries(wanted) };
}

function search({ jql = "", fields = [], maxResults = 50, nextPageToken = 0 }, origin) {
  const found = issues.filter(parseJql(jql));
  const end = Number(nextPageToken) + Math.min(Number(maxResults), 5000);
  const page = found
    .slice(Number(nextPageToken), end)
    .map((one) => shown(one, String(fields).split(","), origin));
  const isLast = end >= found.length;
  return [200, { issues: page, ...(!isLast && { nextPageToken: String(end) }), isLast }];
}

function create({ fields = {} }, origin) {
  const { project, issuetype, summary, description } = fields;
  if (project?.key !== "OPS") return refuseField("project", "Specify a valid project ID or key");
  if (!issuetype?.name) return refuseField("issuetype", "Specify an issue type");
  if (!summary) return refuseField("summary", "You must specify a summary of the issue.");
  if (description && !isDocument(description))
    return refuseField("description", "It must be an Atlassian Document.");
  add({ summary, description: wordsOf(description), status: "To Do", assignee: null, duedate: null });
  const { id, key } = issues.at(-1);
  return [201, { id, key, self: `${origin}/rest/api/3/issue/${id}` }];
}

function comment({ key }, { body }) {
  if (!isDocument(body)) return refuseField("comment", "It must be an Atlassian Document.");
  comments.push({ key, id: `${20001 + comments.length}`, body });
  return [201, { id: comments.at(-1).id, body }];
}

async function answer(request) {
  const { method, headers } = request;
  const { origin, pathname: path, searchParams: query } = new URL(request.url, `http://${headers.host}`);
  const login = Buffer.from(/^Basic (.+)$/.exec(headers.authorization)?.[1] ?? "", "base64").toString();
  if (!/^.+:.+$/.test(login)) return refuse(401, "Send Basic authorization, with email:token in base64.");
  if (/^\/rest\/api\/[23]\/search$/.test(path)) return refuse(410, "Use /rest/api/3/search/jql.");
  const fields = query.getAll("fields").join(",");
  const given = method === "POST" ? await json(request) : { ...Object.fromEntries(query), fields };
  if (path === "/rest/api/3/search/jql") return search(given, origin);
  if (path === "/rest/api/3/issue" && method === "POST") return create(given, origin);

  const [, name, isComment] = /^\/rest\/api\/3\/issue\/([^/]+)(\/comment)?$/.exec(path) ?? [];
  const issue = issues.find(({ id, key }) => name === id || name?.toUpperCase() === key);
  if (!issue) return refuse(404, "Issue does not exist or you do not have permission to see it.");
  if (isComment && method === "POST") return comment(issue, given);
  if (method !== "GET") return refuse(405, "This stand-in does not do that.");
  if (isComment) return [200, { comments: comments.filter(({ key }) => key === issue.key) }];
  return [200, shown(issue, (fields || "*all").split(","), origin)];
}

const server = createServer(async (request, response) => {
  const [status, body] = await answer(request).catch((error) => refuse(400, error.message));
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
});
server.listen(Number(process.argv[2] ?? 4780), "127.0.0.1", () =>
  console.error(`The stand-in for Jira is at http://127.0.0.1:${server.address().port}`),
);
