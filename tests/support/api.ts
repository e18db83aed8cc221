/**
 * A JSON client. `get`, `post`, `put`, `patch` and `delete` give the reply's body, and throw unless it is a
 * success. `request` gives `{ status, headers, body }` whatever the status. `credentials` are headers.
 */
export function apiAt(url, credentials = {}) {
  async function request(method, path, body, { headers } = {}) {
    const response = await fetch(new URL(path, url), {
      method,
      headers: {
        ...(body !== undefined && { "content-type": "application/json" }),
        ...credentials,
        ...headers,
      },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text && response.headers.get("content-type")?.includes("application/json");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  const succeeding = (method) => async (path, body) => {
    const reply = await request(method, path, body);
    if (reply.status >= 300)
      throw new Error(`${method} ${path} gave ${reply.status}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  };

  return {
    request,
    get: succeeding("GET"),
    post: succeeding("POST"),
    put: succeeding("PUT"),
    patch: succeeding("PATCH"),
    delete: succeeding("DELETE"),
  };
}
