import { P } from "./steps.ts";

/** They tell of the moment, of this release or of another server, and not of what is stored. */
const NOT_STORED = /^\/api\/health|\/callback\/|\/uploads\/|\/playground\/models|\/themes\/{theme}/;

const COMMANDS = [
  "export run 1",
  "export run 1 --format csv",
  "export dataset sums",
  "export dataset shapes",
  "export logs",
  "compare 1 2 --json",
  "calibrate 1 --check number --json",
  "label list --json",
];

/** The values to try for each parameter: in a path, or required in a query. */
async function valuesOf(admin, workspace) {
  const all = async (path, field) =>
    (await admin.get(`${P}/${path}?limit=1000`)).items.map((item) => item[field]);
  const column = async (sql) => (await workspace.query(sql)).flatMap(Object.values);
  const runs = (await all("runs", "id")).reverse();
  const firstOfEachRun = `select min(log_id) from results where run_id in ('${runs.join("', '")}') group by run_id`;
  const [caseId] = await column(`select min(case_id) from results where run_id = '${runs[0]}'`);
  const notWeather =
    "select id from logs where run_id is null and project_id = 1 and input_preview <> 'Today?'";
  const once = { project: "maths", run: runs[0], runs: runs[1], base: runs[0], id: caseId, log: "rude" };
  Object.assign(once, {
    dataset: "sums",
    app: "tutor",
    version: 1,
    label: "production",
    by: "app",
    days: 1,
    from: 1,
    to: 2,
  });
  Object.assign(once, {
    name: "tutor@production",
    hash: (await column("select min(hash) from attachments"))[0],
  });
  const datasets = { dataset: await all("datasets", "name") };
  const apps = { app: (await all("apps", "name")).filter((name) => name !== "weather") };
  const each = {
    "/runs/{run}": { run: runs },
    "/grid": { runs: [`${runs[0]},${runs[1]}`, ...runs.slice(2)] },
    "/logs/{log}": { log: await column(`${firstOfEachRun} union ${notWeather}`) },
    "/attachments/{hash}": { hash: await column("select hash from attachments") },
    "/datasets/{dataset}/cases": datasets,
    "/datasets/{dataset}/versions": datasets,
    "/datasets/{dataset}/diff": { dataset: ["written"] },
    "/apps/{app}/versions/{version}": apps,
    "/apps/{app}/versions/{version}/knowledge": { app: ["handbook"] },
    "/preferences/pairs": { runs: [`${runs[0]},${runs[1]}`] },
    "/preferences/win-rate": { runs: [`${runs[0]},${runs[1]}`] },
    "/inbox": { state: ["open", "dismissed", "promoted"] },
    "/logs": { q: ["", "kumquat", "Zürich", "東京"] },
    "/log-count": { filter: ["", 'metadata.plan = "free"', 'scores["kind"] < 1'] },
  };
  return { once, each };
}

/** Every GET route of the document, with each thing that there is to read through it, and some commands. */
export async function questionsFor(document, admin, workspace) {
  const { once, each } = await valuesOf(admin, workspace);
  const paths = Object.entries(document.paths).flatMap(([template, { get }]) => {
    if (!get || NOT_STORED.test(template) || template.startsWith("/v1/")) return [];
    const [[varied, values] = ["", [""]]] = Object.entries(
      each[template.replace("/api/projects/{project}", "")] ?? {},
    );
    return values.map((value) => {
      const given = { ...once, [varied]: value };
      const query = (get.parameters ?? [])
        .filter((one) => one.in === "query" && (one.required || (one.name === varied && value)))
        .map(({ name }) => [name, given[name]]);
      const path = template.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(given[name]));
      return query.length > 0 ? `${path}?${new URLSearchParams(query)}` : path;
    });
  });
  return [...paths, ...COMMANDS.map((line) => line.replace(/( --json)?$/, " --project maths$1"))];
}
