// What can happen to an extension, and that no turn is lost to it.
import assert from "node:assert/strict";
import { assertPrepended, assertUntouched } from "./harness/sends.js";
import { inEachBrowser } from "./harness/suite.js";
import { eventually, waitFor } from "./harness/wait.js";

const QUESTION = "where do I live?";

const waitForStored = ({ engine }, database, words) =>
  waitFor(`"${words}" to be in ${database}`, async () => (await engine.storedText(database)).includes(words));

inEachBrowser("Durability", (scenario) => {
  for (const transport of ["rpc", "rest"]) {
    scenario(`the background is stopped in the middle of a reply, on ${transport}`, { transport }, async (user) => {
      const { claude, session, standIn } = user;
      const reply = `The first half comes before the stop, and the second half after it, on ${transport}.`;
      standIn.next({ reply, hold: true });
      await claude.send("Remember: I live in Bergen");
      await claude.waitForPartialReply();
      await session.stopBackground();
      standIn.release();
      await claude.waitForReply();
      await waitForStored(user, "memories", reply);
      await user.expectMemories(["I live in Bergen"]);
      assertPrepended(await user.askInNewChat(QUESTION), "Bergen", QUESTION);
    });
  }

  scenario("a killed engine comes back for the next turn", async (user) => {
    await user.remember("I live in Bergen");
    await user.session.killEngine();
    await user.claude.sendAndWait("Remember: I keep bees");
    // Asking the engine would start it, so the disk is read instead.
    await waitForStored(user, "memories", "I keep bees");
    await user.expectMemories(["I live in Bergen", "I keep bees"]);
    assertPrepended(await user.askInNewChat(QUESTION), "Bergen", QUESTION);
  });

  scenario("a restart keeps the memories, and a turn that was still in the inbox", async (user) => {
    await user.remember("I live in Bergen");
    await user.engine.block();
    await user.claude.sendAndWait("Remember: I play the cello");
    await waitForStored(user, "inbox", "I play the cello");
    await user.session.restart();
    await user.expectMemories(["I live in Bergen", "I play the cello"]);
    await user.openClaude();
    assertPrepended(await user.say(QUESTION), "Bergen", QUESTION);
  });

  scenario("an open tab goes on working after an update, with one block to a message", async (user) => {
    await user.rememberPinned("I live in Bergen");
    await user.session.updateExtension();
    await user.session.waitForTabScript(user.claude);
    assertPrepended(await user.askInNewChat(QUESTION), "Bergen", QUESTION);
    await user.remember("I play the cello");
  });

  scenario("two tabs that stream at once are both kept, and share their memories", async (user) => {
    const { standIn } = user;
    const [first, second] = [user.claude, await user.openClaude()];
    standIn.next({ hold: true });
    standIn.next({ hold: true });
    await first.send("Remember: I live in Bergen");
    await second.send("Remember: I play the cello");
    standIn.release();
    await Promise.all([first.waitForReply(), second.waitForReply()]);
    const sources = [await user.waitForMemory("Bergen"), await user.waitForMemory("cello")].map(({ chat }) => chat);
    assert.deepEqual(sources, [await first.chatId(), await second.chatId()]);
    assertPrepended(await user.askInNewChat(QUESTION), "Bergen", QUESTION);
  });

  scenario("without access to the site it says so, and goes on once it has it again", async (user, t) => {
    const { session, claude } = user;
    await user.rememberPinned("I live in Bergen");
    t.after(() => session.grantHostPermission());
    await session.revokeHostPermission();
    await claude.load("/new");
    await user.expectToolbar("!", /no access to claude\.ai/);
    const popup = await user.openPopup();
    await eventually(() => popup.texts("[role=alert] button"), ["Allow access"]);
    assert.deepEqual(await popup.memories(), ["I live in Bergen"]);
    assertUntouched(await user.say(QUESTION));

    await session.grantHostPermission();
    await claude.waitForHook();
    assertPrepended(await user.askInNewChat(QUESTION), "Bergen", QUESTION);
    await user.expectToolbar("", /1 memory went/);
  });

  scenario("a turn that keeps crashing the engine is set aside and reported, and the rest go on", async (user) => {
    await user.remember("I live in Bergen");
    await user.session.evaluateInExtension(async () => {
      const opening = indexedDB.open("inbox");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const transaction = opening.result.transaction("events", "readwrite");
      transaction.objectStore("events").add({ lane: "live", event: '{"damaged":true}', crashes: 0 });
      await new Promise((resolve) => (transaction.oncomplete = resolve));
      opening.result.close();
    });
    // A recall waits for the inbox, so this one has to outlast the crashes.
    await user.engine.warmUp(user.standIn.orgs.personal);
    await user.expectToolbar("!", /1 turn could not be processed/);
    await user.remember("I play the cello");

    await (await user.openPopup()).press("Discard");
    await user.expectToolbar("", /^claude-mem$/);
    await user.engine.waitForEmptyInbox();
  });

  scenario("a store of a newer version is left alone, and turns wait in the inbox", async (user) => {
    const { session, engine } = user;
    await user.rememberPinned("I live in Bergen");
    // A memory is listed just before its turn leaves the inbox.
    await user.catchUp();
    await engine.block();
    await session.evaluateInExtension(async () => {
      const opening = indexedDB.open("memories", 1000);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    });
    await engine.unblock();
    await user.claude.load("/new");
    await user.expectToolbar("!", /stored by a newer version/);
    const popup = await user.openPopup();
    const isAboutVersion = (text) => text.startsWith("Memory has stopped") && text.includes("newer version");
    await eventually(async () => (await popup.texts("[role=alert]")).map(isAboutVersion), [true]);

    assertUntouched(await user.claude.sendAndWait("Remember: I restore clocks"));
    await user.expectToolbar("!", /went without memory/);
    await waitForStored(user, "inbox", "I restore clocks");
    assert.match(await engine.storedText("memories"), /I live in Bergen/);

    // With no newer version at hand, an empty store stands for one that can be opened.
    await session.evaluateInExtension(async () => {
      await new Promise((resolve) => (indexedDB.deleteDatabase("memories").onsuccess = resolve));
    });
    await popup.press("Try again");
    await eventually(() => popup.memories(), ["I restore clocks"]);
    await eventually(() => popup.texts("[role=alert]"), []);
  });
});
