import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { goTemplate } from "../../server/apps/agent/go-template.ts";
import { choiceIn } from "../../server/apps/agent/replies.ts";
import { CallError } from "../../server/base/calls.ts";
import { DefinitionScope } from "../../server/base/definition-scope.ts";
import { Environment } from "../../server/base/environment.ts";
import { listedReach } from "../../server/base/reach.ts";
import { Template } from "../../server/base/template.ts";
import { logOf } from "../../server/capture/gateway/call-log.ts";
import { ReplyCopy } from "../../server/capture/gateway/reply-copy.ts";
import { arrivalsOf } from "../../server/capture/otel/arrivals.ts";
import { decodeRequest } from "../../server/capture/otel/protobuf.ts";
import { readSpans } from "../../server/capture/otel/spans.ts";
import { storeTraces } from "../../server/capture/otel/store.ts";
import { readVerdict } from "../../server/checks/judges/verdict.ts";
import { lastNumber } from "../../server/checks/text/numbers.ts";
import { openCaseFile } from "../../server/datasets/reading/source.ts";
import { readBody } from "../../server/http/body.ts";
import { readPage } from "../../server/knowledge/sources/html.ts";
import { readDocument } from "../../server/knowledge/sources/read-document.ts";
import { openBedrockFile } from "../../server/logs/files/bedrock.ts";
import { openLogFile } from "../../server/logs/files/import-logs.ts";
import { storeLogs } from "../../server/logs/ingest/store.ts";
import { listLogs } from "../../server/logs/lists/list.ts";
import { selectLogs } from "../../server/logs/lists/selection.ts";
import { readStreamedReply } from "../../server/models/streamed-reply.ts";
import { compileSuite } from "../../server/suites/compile.ts";
import { readSuites } from "../../server/suites/suite-file.ts";
import { compileApi } from "../../server/tools/compile-api.ts";
import { UserError } from "../../shared/errors.ts";
import { isRecord } from "../../shared/values.ts";
import { STREAMS } from "../bedrock/support.ts";
import { paragraph, WORD_END, WORD_START, WORKBOOK, wordFile, zipOf } from "./archives.ts";
import * as samples from "./samples.ts";

const LOOPBACK = "http://127.0.0.1/never-called";
const CAPTURES = new URL("../otel/captures/", import.meta.url);
const PROTOBUFS = readdirSync(CAPTURES)
  .filter((name) => name.endsWith(".pb"))
  .map((name) => readFileSync(new URL(name, CAPTURES)));
const environment = new Environment({ OPENAI_BASE_URL: LOOPBACK });

const WRITERS = {
  json: (value) => JSON.stringify(value, null, 1),
  jsonl: (value) =>
    [value]
      .flat()
      .map((row) => JSON.stringify(row))
      .join("\n"),
  yaml: (value) => stringify(value),
};

/** Mostly a well-formed file of spoilt values, which gets past the syntax. */
function fileOf(dice, values, format = dice.pick(Object.keys(WRITERS))) {
  const [sound, write] = [dice.pick(values), WRITERS[format]];
  return { format, content: dice.chance(0.7) ? write(dice.spoilValue(sound)) : dice.spoilText(write(sound)) };
}

function rowFileOf(dice, values, tables) {
  if (dice.chance(0.6)) return fileOf(dice, values);
  const table = dice.pick(tables);
  return { format: "csv", content: dice.chance(0.9) ? dice.spoilText(table) : dice.spoilBytes(table) };
}

/** Half of the time one value is replaced, so that the XML stays well-formed. */
function spoilXml(dice, xml) {
  if (dice.chance(0.5)) return dice.spoilText(xml);
  const { index, 0: found } = dice.pick([...xml.matchAll(/(?<==")[^"]*|(?<=>)[^<]+/g)]);
  return xml.slice(0, index) + dice.pick([dice.oddText, dice.oddNumber])() + xml.slice(index + found.length);
}

function saved({ format, content }, { folder }) {
  const name = `input.${format}`;
  writeFileSync(join(folder, name), content);
  return [join(folder, name), { name }];
}

async function readCases(file, place) {
  for await (const _ of (await openCaseFile(...saved(file, place))).batches());
}

async function store(logs, { db, projectId }) {
  const all = [];
  for await (const log of logs) all.push(log);
  await db.tx((tx) => storeLogs(tx, projectId, all));
}

/** Spans keep messages as JSON within their text. */
function spoilAttribute(dice, request) {
  const texts = [];
  const copy = JSON.parse(JSON.stringify(request), (_, value) => {
    if (isRecord(value) && /^[[{]"|^\[\{/.test(value.stringValue)) texts.push(value);
    return value;
  });
  const chosen = dice.pick(texts);
  if (chosen) chosen.stringValue = JSON.stringify(dice.spoilValue(JSON.parse(chosen.stringValue)));
  return copy;
}

/** By name: how to `make` a spoilt input, and how the product would `read` it. Nothing here sends a request. */
export const PARSERS = {
  "log filter": {
    usesDatabase: true,
    make: (dice) => ({ [dice.chance(0.8) ? "filter" : "q"]: dice.spoilText(dice.pick(samples.FILTERS)) }),
    read: async (query, { db, projectId }) => listLogs(await selectLogs(db, projectId, query), { limit: 5 }),
  },
  "case files": { make: (dice) => rowFileOf(dice, samples.CASES, samples.CASE_TABLES), read: readCases },
  workbooks: {
    async make(dice) {
      if (dice.chance(0.2)) return { format: "xlsx", content: dice.spoilBytes(await zipOf(WORKBOOK)) };
      const part = dice.pick([...Object.keys(WORKBOOK), "xl/sheet.xml", "xl/sheet.xml"]);
      const xml = spoilXml(dice, WORKBOOK[part]);
      return { format: "xlsx", xml, content: await zipOf({ ...WORKBOOK, [part]: xml }) };
    },
    read: readCases,
  },
  "log files": {
    usesDatabase: true,
    make: (dice) => rowFileOf(dice, samples.LOGS, samples.LOG_TABLES),
    read: async (file, place) => store((await openLogFile(...saved(file, place), {})).logs(), place),
  },
  suites: {
    make: (dice) => fileOf(dice, samples.SUITES, "yaml"),
    async read(file, place) {
      const columns = { names: { input: "question" }, columns: [], hasInput: true };
      for (const suite of await readSuites(saved(file, place)[0]))
        await compileSuite(suite, { environment, ...columns });
    },
  },
  "promptfoo configs": {
    make(dice) {
      if (dice.chance(0.8))
        return { ...fileOf(dice, samples.PROMPTFOO, "yaml"), beside: samples.PROMPTFOO_FILES };
      const [name, text] = dice.pick(Object.entries(samples.PROMPTFOO_FILES));
      const beside = { ...samples.PROMPTFOO_FILES, [name]: dice.spoilText(text) };
      return { format: "yaml", content: stringify(samples.PROMPTFOO[1]), beside };
    },
    read(file, place) {
      for (const [name, text] of Object.entries(file.beside)) writeFileSync(join(place.folder, name), text);
      return readSuites(saved(file, place)[0]);
    },
  },
  "AI Specs": {
    make: (dice) => fileOf(dice, samples.AI_SPECS, "yaml"),
    read: (file, place) => readSuites(saved(file, place)[0]),
  },
  "OTLP traces": {
    usesDatabase: true,
    make(dice) {
      const bytes = dice.pick(PROTOBUFS);
      if (dice.chance(0.2)) return { bytes: dice.spoilBytes(bytes) };
      const request = decodeRequest(bytes);
      return { request: dice.chance(0.5) ? dice.spoilValue(request) : spoilAttribute(dice, request) };
    },
    async read({ bytes, request }, { db, round }) {
      const sent = { arrayBuffer: async () => bytes, header: () => undefined };
      const refusals = { count: 0 };
      const spans = readSpans(
        bytes ? (await readBody(sent, "protobuf", decodeRequest)).body : request,
        refusals,
      );
      await storeTraces(db, `traces ${round}`, await arrivalsOf(spans), refusals);
    },
  },
  "Bedrock streams": {
    usesDatabase: true,
    make: (dice) => fileOf(dice, Object.values(STREAMS), dice.pick(["json", "jsonl"])),
    read: async (file, place) => store((await openBedrockFile(...saved(file, place)))?.logs() ?? [], place),
  },
  "streamed replies": {
    usesDatabase: true,
    make(dice) {
      const { api, request, events } = dice.pick(samples.CALLS);
      const lines = [dice.spoilValue(events)].flat().map((event) => `data: ${JSON.stringify(event)}\n\n`);
      const text = `${lines.join("")}data: [DONE]\n\n`;
      const asked = dice.spoilValue(request);
      const body = dice.chance(0.3) ? dice.spoilText(text) : text;
      return { api, request: isRecord(asked) ? asked : request, body, cut: dice.below(body.length) };
    },
    async read({ api, request, body, cut }, place) {
      const pieces = [Buffer.from(body).subarray(0, cut), Buffer.from(body).subarray(cut)];
      const copy = new ReplyCopy(api);
      copy.start(200, "text/event-stream");
      for (const piece of pieces) copy.data(piece);
      const call = {
        id: `call ${place.round}`,
        fields: {},
        api,
        request,
        copy,
        requestLength: 0,
        latencyMs: 1,
      };
      await store([await logOf({ ...call, startedAt: new Date(0) }, { costOf: () => null })], place);
      await readStreamedReply(pieces, () => {});
    },
  },
  "OpenAPI documents": {
    make: (dice) => fileOf(dice, samples.API_DOCUMENTS, dice.pick(["json", "yaml"])).content,
    async read(text) {
      const scope = new DefinitionScope({ environment, locate: ({ message }) => new UserError(message) });
      const setup = { scope, environment, folder: ".", reach: listedReach([LOOPBACK]) };
      // The line break marks it as the document itself, and not its address.
      const { tools } = await compileApi({ name: "api", url: LOOPBACK, schema: `#\n${text}` }, setup);
      const values = { id: "1", q: ["a"], text: "b" };
      for (const tool of tools) {
        tool.schema();
        await tool.validate(values);
        tool.describe(values);
        if (tool.handling === "stand-in") await tool.call(values, {});
      }
    },
  },
  templates: {
    make: (dice) => dice.spoilText(dice.pick(samples.TEMPLATES)),
    read: (source) => new Template(source).fill({ input: "a", tags: [{ b: 1 }] }),
  },
  "Go templates": {
    make: (dice) =>
      dice.spoilText("{{- range $i, $t := .Tools }}{{ $i }} {{ $t.Name -}}{{ end }}{{/* a */}}"),
    read: (source) => goTemplate(source, "Tools")({ Tools: [{ Name: "a" }] }),
  },
  "models' answers": {
    make: (dice) => dice.spoilText(dice.pick(samples.ANSWERS)),
    read: (text) => [
      readVerdict({ text, reply: {} }, "a"),
      lastNumber(text),
      choiceIn(text, [{ name: "a" }]),
    ],
  },
  documents: {
    async make(dice) {
      if (dice.chance(0.7)) return { name: "a.html", text: spoilXml(dice, dice.pick(samples.PAGES)) };
      const text = spoilXml(dice, WORD_START + paragraph("Nine to five.") + WORD_END);
      const bytes = await wordFile(text);
      return { name: "a.docx", text, bytes: dice.chance(0.5) ? dice.spoilBytes(bytes) : bytes };
    },
    async read({ name, text, bytes }) {
      if (!bytes) readPage(text, new URL(LOOPBACK), true);
      await readDocument(name, bytes ?? Buffer.from(text));
    },
  },
};

/** What a fault of the program's own sounds like, even inside a message that is meant for the user. */
const UNCLEAR = /is not a function|Cannot read properties|is not iterable|Maximum call stack|Cannot convert/;

export function isClear(error) {
  // A user's own template is a program too, and its fault is passed on in the engine's words.
  const own = error.message.replace(/the Nunjucks template failed: .*/g, "");
  return (error instanceof UserError || error instanceof CallError) && !UNCLEAR.test(own);
}
