import { sendSignedIn } from "./client.ts";

/** Stands in for `fetch` in a request whose body is a file, as only XMLHttpRequest tells how much has gone. */
export function sendingFile(file: File, onProgress: (share: number) => void): typeof fetch {
  return (url, { signal } = {}) => {
    const send = (): Promise<Response> =>
      new Promise<Response>((resolve, reject) => {
        const request = new XMLHttpRequest();
        request.open("POST", String(url));
        request.setRequestHeader("content-type", "application/octet-stream");
        request.upload.onprogress = ({ loaded, total }) => onProgress(total && loaded / total);
        request.onload = () => resolve(new Response(request.responseText, { status: request.status }));
        request.onerror = reject;
        request.onabort = () => reject(signal?.reason);
        signal?.addEventListener("abort", () => request.abort());
        request.send(file);
      });
    return sendSignedIn(send, signal);
  };
}
