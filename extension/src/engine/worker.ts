// The engine: the only code that opens the store.

import init, { Engine } from "../../generated/engine/claude_mem_engine.js";
import { blame } from "../inbox.ts";
import { describeError } from "../messages.ts";
import { type FromEngine, type ToEngine, type ToHost, openChannel } from "./channel.ts";
import { Scheduler } from "./scheduler.ts";

const tellHost = (message: ToHost): void => self.postMessage(message);
const post = openChannel<ToEngine, FromEngine>((message) => scheduler.receive(message));
const scheduler = new Scheduler(post, tellHost);

/** The store in memory may now be ahead of the disk, so the host starts a new worker. */
async function fail(error: unknown): Promise<void> {
  const culprit = scheduler.inHand;
  const isDiskFault = error instanceof DOMException || (error instanceof Error && error.name === "StorageError");
  const blamed = culprit !== undefined && !isDiskFault && (await succeeds(blame(culprit)));
  // If an event was to blame, those who wait are answered by the next worker.
  if (!blamed) scheduler.turnAway(describeError(error));
  tellHost({ type: "failed", error: describeError(error), blamed });
}

async function succeeds(work: Promise<unknown>): Promise<boolean> {
  const [{ status }] = await Promise.allSettled([work]);
  return status === "fulfilled";
}

// A panic in an async export never rejects its promise; it surfaces here.
self.addEventListener("error", (event) => {
  event.preventDefault();
  void fail(event.error ?? event.message);
});
self.addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  void fail(event.reason);
});

post({ type: "ready" });
navigator.locks
  .request("store", async () => {
    await init({ module_or_path: "/engine.wasm" });
    await scheduler.run(await Engine.open("memories"));
  })
  .catch(fail);
