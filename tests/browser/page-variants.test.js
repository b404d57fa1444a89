// However the page is built, and however it calls fetch, a message is captured and the next one gets its memory.
import assert from "node:assert/strict";
import { assertPrepended } from "./harness/sends.js";
import { inEachBrowser } from "./harness/suite.js";

const VARIANTS = {
  "gzip on RPC": { bodyForm: "gzip", gzipFrames: true, chunking: "split" },
  "gzip in a Request on REST": { transport: "rest", bodyForm: "gzip", urlForm: "request" },
  "a CSP that forbids wasm": { csp: "no-wasm" },
  "a fetch that the page saved at start-up": { transport: "rest", pageFetch: "saved", restNewChat: "create-first" },
  "none of the site's known selectors": { selectors: "none", locale: "de-DE" },
};

async function playRoundTrip(user, options) {
  user.standIn.next({ reply: "Noted, 记住了." });
  await user.remember("I live in Bergen");
  assert.deepEqual(await user.claude.bubbles(), ["Remember: I live in Bergen", "Noted, 记住了."]);
  await user.claude.newChat();
  assertPrepended(await user.say("where do I live?", options), "Bergen", "where do I live?");
  assert.match(await user.engine.storedText("memories"), /Noted, 记住了/);
}

inEachBrowser("Page variants", (scenario) => {
  for (const [title, options] of Object.entries(VARIANTS)) scenario(title, options, (user) => playRoundTrip(user));

  scenario("a send by the button", { selectors: "none" }, (user) => playRoundTrip(user, { by: "button" }));

  for (const order of ["before", "after"]) {
    scenario(`another fetch wrapper, installed ${order} ours`, { otherFetchWrapper: order }, async (user) => {
      await playRoundTrip(user);
      const { calls, wrappedNativeFetch } = await user.claude.page.evaluate(() => window.otherWrapper);
      assert.equal(wrappedNativeFetch, order === "before");
      assert.ok(calls >= user.standIn.sends.length);
    });
  }
});
