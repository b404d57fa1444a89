import assert from "node:assert/strict";
import { assertPrepended, assertUntouched } from "./harness/sends.js";
import { inEachBrowser } from "./harness/suite.js";
import { eventually, waitFor } from "./harness/wait.js";

const FACTS = ["I live in Bergen", "My dog is called Pixel", "I play the cello", "我喜欢喝乌龙茶"];

/** By opening a chat that holds them, which is quicker than typing. */
async function learn(user, facts) {
  const messages = facts.flatMap((fact) => [`Remember: ${fact}`, "Noted."]);
  const chat = user.standIn.seedChat({ messages, createdAt: "2026-03-04T12:00:00Z" });
  await user.claude.load(`/chat/${chat.id}`);
  await user.expectMemories(facts);
  return chat;
}

inEachBrowser("The popup", (scenario) => {
  scenario("says when it is empty, and fills while it is open", async (user) => {
    const popup = await user.openPopup();
    assert.match((await popup.texts("[role=status]"))[0], /^Nothing is remembered yet/);
    await user.remember("I live in Bergen");
    await eventually(() => popup.memories(), ["I live in Bergen"]);
    assert.deepEqual(await popup.texts("[role=status]"), ["1 memory"]);
  });

  scenario("lists the newest first, each with its date and a link to its chat", { transport: "rest" }, async (user) => {
    const chat = await learn(user, FACTS);
    const popup = await user.openPopup();
    assert.deepEqual(await popup.memories(), FACTS.toReversed());
    const link = await popup.page.evaluate(() => {
      const { href, textContent } = document.querySelector(".memories a");
      return { href, textContent };
    });
    assert.equal(link.href, `https://claude.ai/chat/${chat.id}`);
    assert.match(link.textContent, /2026/);
  });

  scenario("shows a long list a page at a time, and a search from its top", { transport: "rest" }, async (user) => {
    await learn(
      user,
      Array.from({ length: 51 }, (_, index) => `My locker on floor ${index} is blue`),
    );
    const popup = await user.openPopup();
    assert.equal((await popup.memories()).length, 50);
    await popup.press("Show more");
    await eventually(async () => [(await popup.memories()).length, await popup.texts(".more")], [51, []]);

    await popup.search("locker");
    assert.equal(await popup.page.evaluate(() => document.querySelector("main").scrollTop), 0);
  });

  scenario("searches by meaning, by keyword and by half a word", async (user) => {
    await learn(user, FACTS);
    const popup = await user.openPopup();
    const best = { "musical instrument": FACTS[2], pet: FACTS[1], Pixel: FACTS[1], berg: FACTS[0], 乌龙: FACTS[3] };
    for (const [query, memory] of Object.entries(best)) assert.equal((await popup.search(query))[0], memory, query);
    assert.equal((await popup.search("")).length, FACTS.length);
  });

  scenario("marks the list as busy until it answers the query", async (user, t) => {
    await learn(user, FACTS);
    const popup = await user.openPopup();
    t.after(() => user.engine.unblock());
    await user.engine.block();
    await waitFor("the search box to have the focus", async () => (await popup.focusedName()) === "Search memories");
    await popup.page.keyboard.type("cello");
    assert.equal(await popup.isBusy(), true);
    await user.engine.unblock();
    await popup.waitUntilCurrent();
    assert.equal((await popup.memories())[0], "I play the cello");
  });

  scenario("deletes and undoes by keyboard alone", async (user) => {
    await learn(user, ["I live in Bergen"]);
    const popup = await user.openPopup();
    const { keyboard } = popup.page;
    await eventually(() => popup.focusedName(), "Search memories");
    for (let stop = 0; stop < 3; stop++) await keyboard.press("Tab");
    assert.equal(await popup.focusedName(), "Delete: I live in Bergen");

    await keyboard.press("Enter");
    await eventually(async () => [await popup.memories(), await popup.focusedName()], [[], "Undo"]);
    await keyboard.press("Enter");
    await eventually(
      async () => [await popup.memories(), await popup.focusedName()],
      [["I live in Bergen"], "Search memories"],
    );
  });

  scenario("a pinned memory goes with any new chat, and a deleted one with none", async (user) => {
    await learn(user, ["I play the cello"]);
    const popup = await user.openPopup();
    await popup.press("Pin: I play the cello");
    await eventually(() => popup.texts("[aria-pressed=true]"), ["Pinned"]);
    assertPrepended(await user.askInNewChat("what is 2 + 2?"), "cello", "what is 2 + 2?");

    await popup.press("Delete: I play the cello");
    await eventually(() => popup.memories(), []);
    assertUntouched(await user.askInNewChat("which instrument do I play?"));
  });

  scenario("while paused nothing is added or remembered, even when the chat is opened later", async (user, t) => {
    t.after(() => user.session.evaluateInExtension(() => chrome.storage.local.set({ paused: false })));
    await user.rememberPinned("I live in Bergen");
    const popup = await user.openPopup();
    await popup.press("Pause");
    await user.expectToolbar("off", /Paused/);
    const send = await user.askInNewChat("Remember: I collect meteorites");
    assertUntouched(send);

    await popup.press("Pause");
    await user.expectToolbar("", /^claude-mem(?!: Paused)/);
    await user.claude.reload();
    await user.catchUp();
    assert.doesNotMatch(await user.engine.storedText(), /meteorites/);
    assertPrepended(await user.askInNewChat("hello"), "Bergen", "hello");
  });

  scenario("shows markup in a memory as text", async (user) => {
    const text = "I sign off with <b>Kim</b> &amp; <img src=x>";
    await learn(user, [text]);
    const popup = await user.openPopup();
    assert.deepEqual(await popup.memories(), [text]);
    await popup.press(`Delete: ${text}`);
    await eventually(() => popup.texts(".removal p"), [`Deleted “${text}”`]);
    assert.deepEqual(await popup.texts("b, img"), []);
  });
});
