// Whatever goes wrong on our side, the user's message goes out once and the user hears of it.
import assert from "node:assert/strict";
import { assertPrepended, assertUntouched } from "./harness/sends.js";
import { inEachBrowser } from "./harness/suite.js";
import { eventually } from "./harness/wait.js";

/** A page's timers fire in order however busy the machine is, so this measures the hold without a clock. */
function watchHold() {
  const hooked = window.fetch;
  window.fetch = (input, init) => {
    if (!input.endsWith("/completion")) return hooked(input, init);
    const calls = window.otherWrapper.calls;
    const response = hooked(input, init);
    const hasLeftAfter = (ms) => new Promise((done) => setTimeout(() => done(window.otherWrapper.calls > calls), ms));
    window.hasLeft = Promise.all([hasLeftAfter(0), hasLeftAfter(1500)]);
    return response;
  };
}

async function sendWatched(claude, text) {
  assertUntouched(await claude.sendAndWait(text));
  const [atOnce, inTime] = await claude.page.evaluate(() => window.hasLeft);
  return { atOnce, inTime };
}

inEachBrowser("The site keeps working", (scenario) => {
  const watchable = { transport: "rest", otherFetchWrapper: "before" };
  scenario("a silent engine holds a first send for 1.5 s at most, and no later one", watchable, async (user, t) => {
    const { claude, engine } = user;
    await user.rememberPinned("I live in Bergen");
    t.after(() => engine.unblock());
    await engine.block();
    await claude.newChat();
    await claude.page.evaluate(watchHold);
    await claude.watchNotes();

    assert.deepEqual(await sendWatched(claude, "where do I live?"), { atOnce: false, inTime: true });
    await user.expectToolbar("!", /went without memory: the memories were not ready in time/);
    assert.deepEqual(await claude.notes(), [{ readableByPage: "" }]);

    assert.deepEqual(await sendWatched(claude, "Remember: I play the cello"), { atOnce: true, inTime: true });
    await engine.unblock();
    await user.expectMemories(["I live in Bergen", "I play the cello"]);
    assert.equal(user.standIn.sends.length, 3);
  });

  for (const transport of ["rpc", "rest"]) {
    scenario(
      `after a refused rewrite the user's retry goes untouched, on ${transport}`,
      { transport },
      async (user) => {
        const { claude, standIn } = user;
        await user.rememberPinned("I live in Bergen");
        standIn.next({ fault: "refuse-rewritten" });
        const refused = await user.askInNewChat("where do I live?");
        assertPrepended(refused, "Bergen", "where do I live?");
        await user.expectToolbar("!", /refused the message with memories/);
        assert.equal(await claude.composerText(), "where do I live?");

        assertUntouched(await user.say(""));
        const accepted = standIn.sends.map((send) => send.accepted);
        assert.deepEqual(accepted, [true, false, true]);

        assertPrepended(await user.askInNewChat("hello"), "Bergen", "hello");
        await user.expectToolbar("", /1 memory went/);
      },
    );

    scenario(
      `a reply that is stopped or fails loses none of the user's words, on ${transport}`,
      { transport },
      async (user) => {
        const { claude, standIn } = user;
        standIn.next({ hold: true });
        await claude.send("Remember: I live in Bergen");
        await claude.waitForPartialReply();
        await claude.stop();
        for (const [fault, text] of [
          ["stream-error", "I play the cello"],
          ["cut", "My dog is called Pixel"],
        ]) {
          await claude.newChat();
          standIn.next({ fault });
          await claude.sendAndWait(`Remember: ${text}`);
        }
        await user.expectMemories(["I live in Bergen", "I play the cello", "My dog is called Pixel"]);
      },
    );
  }

  scenario("text that already holds a block gets no second one", async (user) => {
    await user.rememberPinned("I live in Bergen");
    const { text } = await user.askInNewChat("hello");
    await user.claude.newChat();
    await user.claude.paste(text);
    const send = await user.say("");
    assert.match(send.text, /^<claude-mem>/);
    assertUntouched(send);
  });

  scenario("a 1 MB paste arrives whole, and is not learned from", async (user) => {
    const log = "Remember: I live in Oslo. 2026-01-04 ERROR connection reset by peer\n".repeat(15_500);
    await user.rememberPinned("I live in Bergen");
    await user.claude.newChat();
    await user.claude.paste(log);
    const send = await user.say("what went wrong?");
    assert.ok(send.text.endsWith("what went wrong?"));
    assert.ok(send.attachments[0].content === log, "The paste was changed");
    await user.catchUp();
    assert.deepEqual(await user.memories(), ["I live in Bergen"]);
  });

  scenario(
    "a 1 MB message arrives whole, and the next is still learned from",
    { longPasteChars: Infinity },
    async (user) => {
      const text = "The quick brown fox jumps over the lazy dog. ".repeat(23_500).trim();
      await user.rememberPinned("I live in Bergen");
      await user.claude.newChat();
      await user.claude.paste(text);
      assert.ok((await user.claude.sendAndWait()).text.endsWith(text), "The message was changed");
      await user.claude.newChat();
      await user.remember("I play the cello");
    },
  );

  scenario("an empty message sends nothing, and a file alone goes untouched", async (user) => {
    const { claude, standIn } = user;
    await user.rememberPinned("I live in Bergen");
    await claude.newChat();
    await claude.type("");
    await claude.page.keyboard.press("Enter");
    await claude.attach("notes.txt", "Remember: I live in Oslo");
    assertUntouched(await user.say(""));
    assert.equal(standIn.sends.length, 2);
    await user.expectToolbar("", /No memory went/);
    await user.catchUp();
    assert.deepEqual(await user.memories(), ["I live in Bergen"]);
  });

  const changes = {
    "a renamed method": { rpcActionMethod: "Act" },
    "a fetch that is not ours": { pageFetch: "pristine" },
  };
  for (const [change, options] of Object.entries(changes)) {
    scenario(`a send missed through ${change} is reported`, options, async (user) => {
      await user.claude.watchNotes();
      assertUntouched(await user.claude.sendAndWait("where do I live?"));
      await user.expectToolbar("!", /the send was not recognised/);
      await eventually(() => user.claude.notes(), [{ readableByPage: "" }]);
    });
  }
});
