import { chunksOf } from "./network.js";

/** Yields each event's JSON. Damaged text throws, so that tampering with a reply shows as a page error. */
export async function* sseEvents(response) {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let unfinishedLine = "";
  for await (const chunk of chunksOf(response)) {
    const lines = (unfinishedLine + decoder.decode(chunk, { stream: true })).split("\n");
    unfinishedLine = lines.pop();
    for (const line of lines) {
      if (line.startsWith("data:")) yield JSON.parse(line.slice("data:".length));
    }
  }
}
