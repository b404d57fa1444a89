// Copies a fetch's bytes to the tab script, leaving the page's own request and response as they are.

import { emit } from "../bridge.ts";

export type FetchArguments = Parameters<typeof fetch>;

export function urlOf([input]: FetchArguments): URL {
  return new URL(input instanceof Request ? input.url : input, location.href);
}

export function copyOf([input, init]: FetchArguments): Request {
  // A stream can be read only once, so the copy goes without it and is reported as unreadable.
  const readable = init?.body instanceof ReadableStream ? { ...init, body: "" } : init;
  return new Request(input instanceof Request ? input.clone() : input, readable);
}

export function withBody([input, init]: FetchArguments, copy: Request, base64: string): FetchArguments {
  const headers = new Headers(copy.headers);
  headers.delete("content-encoding");
  const bytes = Uint8Array.fromBase64(base64);
  // A wrapper below ours may expect the kind of body that the page wrote.
  return [input, { ...init, headers, body: typeof init?.body === "string" ? new TextDecoder().decode(bytes) : bytes }];
}

export async function reportRequest(id: number, copy: Request): Promise<void> {
  const { method, url, headers } = copy;
  const body = await copy.bytes().then(
    (bytes) => bytes.toBase64(),
    () => "",
  );
  const [orgHeader, contentEncoding] = [headers.get("x-organization-uuid"), headers.get("content-encoding")];
  emit("request", { id, request: { method, url, orgHeader, contentEncoding, body } });
}

/** Returns the page's own promise. The copy is taken first, before the page can start to read. */
export function reportResponse(id: number, requestReported: Promise<void>, sent: Promise<Response>): Promise<Response> {
  void (async () => {
    try {
      const response = (await sent).clone();
      await requestReported;
      emit("response", { id, status: response.status });
      for await (const bytes of response.body ?? []) emit("chunk", { id, bytes: bytes.toBase64() });
    } catch {
      // The page meets the same failure on its own copy.
    }
    await requestReported;
    emit("end", { id });
  })();
  return sent;
}
