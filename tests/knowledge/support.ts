import { once } from "node:events";
import { createServer } from "node:http";
import { buffer, text } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { cleanUp } from "../support/cleanup.ts";

/** `pages` maps a path to HTML, to `{ status, headers, body }`, or to a function of the JSON that was posted. */
export async function startSite(pages) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const sent = await text(request);
    const posted = sent && JSON.parse(sent);
    requests.push({ path: request.url, headers: request.headers, posted });
    const page = pages[request.url] ?? { status: 404 };
    const given = typeof page === "function" ? { body: JSON.stringify(page(posted)) } : page;
    const { status = 200, headers, body } = typeof given === "string" ? { body: given } : given;
    response.writeHead(status, { "content-type": "text/html", ...headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  cleanUp(close);
  return { url: `http://127.0.0.1:${server.address().port}`, pages, requests, close };
}

export function wordFile(body) {
  const zip = new ZipFile();
  const type = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";
  const files = {
    "[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/word/document.xml" ContentType="${type}"/></Types>`,
    "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  };
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

export const paragraph = (words) => `<w:p><w:r><w:t>${words}</w:t></w:r></w:p>`;
