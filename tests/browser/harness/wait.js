import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { inspect } from "node:util";

const POLL_MS = 15;

/**
 * Resolves to the first truthy result of `check`. It polls from Node, since a page's own timers and animation frames
 * slow down in a background tab. An error counts as "not yet", because pages come and go while we look.
 */
export async function waitFor(description, check, { timeoutMs = 30_000 } = {}) {
  const deadline = Date.now() + timeoutMs;
  let cause;
  do {
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    await delay(POLL_MS);
  } while (Date.now() < deadline);
  throw new Error(`Waited ${timeoutMs} ms in vain for ${description}`, { cause });
}

/** Waits for `read` to give `expected`. A failure's cause shows what it gave last. */
export async function eventually(read, expected) {
  await waitFor(inspect(expected), async () => (assert.deepEqual(await read(), expected), true));
}
