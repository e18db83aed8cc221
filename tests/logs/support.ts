import { createWorkspace } from "../support/workspace.ts";

export const P = "/api/projects/shop";

/** A served workspace, with shorthands for the logs of its project `shop`. */
export async function serveLogs(options) {
  const workspace = await createWorkspace(options);
  const server = await workspace.serve();
  const { api } = server;
  const list = (query = {}) => api.get(`${P}/logs?${new URLSearchParams(query)}`);
  return {
    ...server,
    workspace,
    list,
    send: (logs) => api.post(`${P}/logs`, { logs }),
    get: (id) => api.get(`${P}/logs/${encodeURIComponent(id)}`),
    /** The ids that a query finds, oldest first, between spaces. */
    found: async (query) =>
      (await list(query)).items
        .map(({ id }) => id)
        .reverse()
        .join(" "),
  };
}

export async function everyPage(api, path, query) {
  const items = [];
  let cursor = "";
  while (cursor !== null) {
    const page = await api.get(`${path}?${new URLSearchParams({ ...query, cursor })}`);
    items.push(...page.items);
    cursor = page.nextCursor;
  }
  return items;
}
