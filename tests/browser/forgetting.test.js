import assert from "node:assert/strict";
import { assertPrepended, assertUntouched } from "./harness/sends.js";
import { inEachBrowser } from "./harness/suite.js";
import { eventually, waitFor } from "./harness/wait.js";

inEachBrowser("Forgetting", (scenario) => {
  scenario("a deleted memory is erased from storage, and stays so until it is said afresh", async (user) => {
    const { claude, standIn, engine } = user;
    await user.remember("I keep bees");
    standIn.next({ reply: "Bergen is lovely." });
    const source = await user.remember("I live in Bergen");
    standIn.next({ reply: "You live in Bergen." });
    const given = await user.askInNewChat("where do I live?");
    assertPrepended(given, "Bergen", "where do I live?");

    const popup = await user.openPopup();
    await popup.press("Delete: I live in Bergen");
    await user.expectMemories(["I keep bees"]);
    // The undo window is 15 s.
    const isErased = async () => !(await engine.storedText()).includes("Bergen");
    await waitFor("the words to be erased", isErased, { timeoutMs: 45_000 });
    await eventually(() => popup.texts(".removal"), []);

    // A new page load, because a tab does not pass on what it has passed on before.
    await claude.load("/new");
    for (const chat of [source.chat, given.chatId]) await claude.openChat(chat);
    await user.catchUp();
    assert.doesNotMatch(await engine.storedText(), /Bergen/);
    assert.deepEqual(await user.memories(), ["I keep bees"]);

    await user.remember("I live in Bergen");
  });

  for (const request of ["actually, please forget that", "把刚才那条忘掉"]) {
    scenario(`"${request}" takes back the last thing said`, async (user) => {
      await user.remember("I keep bees");
      await user.rememberPinned("I play the cello");
      await user.claude.sendAndWait(request);
      await user.expectMemories(["I keep bees"]);
      assertUntouched(await user.askInNewChat("how far away is the moon"));
    });
  }
});
