// What is said in one chat comes back in the next, in plain words and with no pinning.
import assert from "node:assert/strict";
import { assertAttached, assertPrepended, assertUntouched } from "./harness/sends.js";
import { inEachBrowser } from "./harness/suite.js";

inEachBrowser("The main job", (scenario) => {
  for (const transport of ["rpc", "rest"]) {
    scenario(`work told in Chinese comes back in a new chat, on ${transport}`, { transport }, async (user) => {
      assertUntouched(await user.say("你好，我最近在做模拟项目 X，已经完成了数据采集模块，接下来准备写特征工程。"));
      await user.waitForMemory("特征工程");

      const send = await user.askInNewChat("你还记得我在做什么吗？");
      assertPrepended(send, "特征工程", "你还记得我在做什么吗？");
      assert.match(send.text, /背景信息/);
    });

    scenario(`facts go only with the requests that need them, on ${transport}`, { transport }, async (user) => {
      await user.say("I live in Bergen");
      await user.say("I'm allergic to shellfish");
      await user.waitForMemory("shellfish");

      assertUntouched(await user.askInNewChat("hi"));
      const clothes = await user.sayAfterPause("what should I wear tomorrow where I live");
      assertPrepended(clothes, "Bergen", "what should I wear tomorrow where I live");
      assert.doesNotMatch(clothes.text, /shellfish/);
      await user.expectToolbar("", /1 memory went with your last message/);

      // A shared link shows a message's text but not its files.
      assertAttached(await user.askInNewChat("plan a dinner for Saturday"), "shellfish", "plan a dinner for Saturday");

      assertUntouched(await user.askInNewChat("how far away is the moon"));
      await user.expectToolbar("", /No memory went with your last message/);
    });
  }

  scenario("a chat is given a memory once, and the block does not become a memory", async (user) => {
    const memory = await user.rememberPinned("I live in Bergen");
    assertPrepended(await user.askInNewChat("hello"), "Bergen", "hello");
    assertUntouched(await user.sayAfterPause("where do I live"));
    await user.claude.reload();
    await user.catchUp();
    const ids = (await user.engine.list(user.standIn.orgs.personal)).map(({ id }) => id);
    assert.deepEqual(ids, [memory.id]);
  });
});
