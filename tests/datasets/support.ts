import { expect } from "vitest";
import { createWorkspace, parseLines } from "../support/workspace.ts";

export const P = "/api/projects/default";

/** A suite that needs no model, as its app's answer is the case's id. */
export function suiteOf(cases, more = {}) {
  return { cases, apps: [{ name: "echo", recorded: "id" }], ...more };
}

/** Short ways to read and change one dataset over HTTP. */
export function datasetAt(api, name, project = P) {
  const path = `${project}/datasets/${encodeURIComponent(name)}`;
  const list = async (query = "") => (await api.get(`${path}/cases?${query}`)).items;
  const casePath = (id) => `${path}/case?id=${encodeURIComponent(id)}`;
  const idOf = async (input) => (await list()).find((item) => item.input === input).id;
  return {
    path,
    list,
    casePath,
    idOf,
    get: () => api.get(path),
    inputs: async (query) => (await list(query)).map(({ input }) => input),
    cases: async (query = "") => parseLines(await api.get(`${path}/export?${query}`)),
    add: (...cases) => api.post(`${path}/cases`, { cases, author: "Ada" }),
    async edit(input, change) {
      const id = await idOf(input);
      const { case: item, revision } = await api.get(casePath(id));
      return api.put(casePath(id), { case: { ...item, ...change }, revision, author: "Ada" });
    },
    archive: async (input) => api.patch(`${path}/cases`, { action: "archive", ids: [await idOf(input)] }),
  };
}

/** A workspace with its server running. `ok` runs a command that must succeed. */
export async function servedWorkspace(options) {
  const workspace = await createWorkspace(options);
  const { api, url } = await workspace.serve();
  async function ok(...args) {
    const result = await workspace.run(args);
    expect(result.status, result.stderr).toBe(0);
    return result;
  }
  return { ...workspace, api, url, ok, dataset: (name) => datasetAt(api, name) };
}
