// Memories follow what happens to the chats that they came from.
import assert from "node:assert/strict";
import { assertUntouched } from "./harness/sends.js";
import { inEachBrowser } from "./harness/suite.js";
import { waitFor } from "./harness/wait.js";

inEachBrowser("History", (scenario) => {
  for (const transport of ["rpc", "rest"]) {
    scenario(
      `an edit withdraws, a switch back restores, a retry keeps, on ${transport}`,
      { transport },
      async (user) => {
        const { claude, standIn, engine } = user;
        await user.remember("I live in Bergen");
        await claude.edit(0, "Remember: I play the cello");
        await user.expectMemories(["I play the cello"]);
        await claude.switchBranch("previous");
        await user.expectMemories(["I live in Bergen"]);

        const reply = `A second try on ${transport}.`;
        standIn.next({ reply });
        assertUntouched(await claude.retry());
        await waitFor("the new reply to be stored", async () => (await engine.storedText("memories")).includes(reply));
        assert.deepEqual(await user.memories(), ["I live in Bergen"]);
      },
    );

    scenario(
      `a chat from another device is learned only when it is opened, on ${transport}`,
      { transport },
      async (user) => {
        const { claude, standIn } = user;
        const chat = standIn.seedChat({ messages: ["Remember: I live in Bergen", "Remember: you live in Oslo"] });
        await claude.reload();
        await user.catchUp();
        assert.deepEqual(await user.memories(), []);

        await claude.openChat(chat.id);
        await user.expectMemories(["I live in Bergen"]);
        standIn.addMessages(chat.id, ["Remember: I play the cello", "Noted."]);
        await claude.reload();
        await user.expectMemories(["I live in Bergen", "I play the cello"]);
      },
    );
  }

  scenario("a message that is edited with its block in it gets no second one", async (user) => {
    await user.rememberPinned("I live in Bergen");
    await user.askInNewChat("hello");
    const send = await user.claude.edit(0, { append: "\nRemember: I play the cello" });
    assert.match(send.text, /^<claude-mem>/);
    assertUntouched(send);
    await user.expectMemories(["I live in Bergen", "I play the cello"]);
  });

  scenario("a chat that is deleted on another device while it is open takes its memories", async (user) => {
    const { chat } = await user.remember("I live in Bergen");
    user.standIn.deleteChat(chat);
    await user.expectMemories([]);
  });

  scenario("deleting chats takes their memories, but not those that are pinned", async (user) => {
    const { claude } = user;
    const bergen = await user.remember("I live in Bergen");
    await claude.newChat();
    const cello = await user.remember("I play the cello");
    await claude.newChat();
    const bees = await user.rememberPinned("I keep bees");

    await claude.deleteChat(bergen.chat);
    await user.expectMemories(["I play the cello", "I keep bees"]);
    await claude.deleteChats([bees.chat, cello.chat]);
    await user.catchUp();
    assert.deepEqual(await user.memories(), ["I keep bees"]);
  });
});
