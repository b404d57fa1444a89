import assert from "node:assert/strict";
import { assertPrepended, assertUntouched } from "./harness/sends.js";
import { inEachBrowser } from "./harness/suite.js";
import { waitFor } from "./harness/wait.js";

// Made up, and put together here so that no scanner takes this file for a leak.
const SECRETS = {
  key: ["sk", "ant", "api03", "Zq7Lm2Xv9Rt4Bn8Kc1Wd6Yh3Fp5Gs0JaUe7Oi2Nx4Tb9Mv"].join("-"),
  password: "tr0ub4dor&3xq",
  card: "4111 1111 1111 1111",
};

inEachBrowser("Privacy", (scenario) => {
  for (const incognitoTransport of ["rest", "rpc"]) {
    scenario(
      `an incognito chat gets nothing and leaves nothing, on ${incognitoTransport}`,
      { incognitoTransport },
      async (user) => {
        await user.rememberPinned("I live in Bergen");
        user.standIn.next({ reply: "A fine xylophone." });
        const first = await user.askInNewChat("Remember: I collect meteorites", { incognito: true });
        assertUntouched(first);
        await user.expectToolbar("", /incognito/);
        await user.claude.reload();
        assertUntouched(await user.say("where do I live? Remember: I keep axolotls"));

        await user.catchUp();
        const stored = await user.engine.storedText();
        for (const trace of ["meteorites", "axolotls", "xylophone", first.chatId])
          assert.ok(!stored.includes(trace), trace);
      },
    );
  }

  scenario("the extension is not allowed in private windows", async ({ session }) => {
    const allowed = await session.evaluateInExtension(() => chrome.extension.isAllowedIncognitoAccess());
    const { incognito } = await session.evaluateInExtension(() => chrome.runtime.getManifest());
    assert.deepEqual([allowed, incognito], [false, "not_allowed"]);
  });

  for (const transport of ["rpc", "rest"]) {
    scenario(
      `secrets reach claude.ai but neither the inbox nor the store, on ${transport}`,
      { transport },
      async (user, t) => {
        const { claude, engine, standIn } = user;
        const { key, password, card } = SECRETS;
        const ending = `Keep it safe on ${transport}`;
        const assertRedacted = async (database) => {
          await waitFor(`the turn to be in ${database}`, async () =>
            (await engine.storedText(database)).includes(ending),
          );
          const stored = await engine.storedText();
          assert.match(stored, /I bank in Bergen/);
          for (const secret of [key.slice(-20), password, card]) assert.ok(!stored.includes(secret), secret);
        };
        t.after(() => engine.unblock());
        await engine.block();
        standIn.next({ reply: `Your key is ${key} and your card is ${card}. ${ending}.` });
        await claude.paste(
          `Remember: I bank in Bergen\nMy key is ${key} and my card is ${card}\nMy password is ${password}`,
        );
        assertUntouched(await claude.sendAndWait());
        await assertRedacted("inbox");

        await engine.unblock();
        await user.waitForMemory("I bank in Bergen");
        await assertRedacted("memories");
      },
    );
  }

  scenario("each organisation has its own memories, and the popup shows the last one used", async (user) => {
    const { personal, work } = user.standIn.orgs;
    await user.rememberPinned("I live in Bergen", personal);
    await user.claude.switchOrg(work);
    assertUntouched(await user.say("where do I live?"));
    await user.rememberPinned("I work at Globex", work);
    assert.deepEqual(await (await user.openPopup()).memories(), ["I work at Globex"]);

    await user.claude.switchOrg(personal);
    const send = await user.say("where do I work?");
    assertPrepended(send, "Bergen", "where do I work?");
    assert.doesNotMatch(send.text, /Globex/);
    assert.deepEqual(await (await user.openPopup()).memories(), ["I live in Bergen"]);
  });

  for (const transport of ["rpc", "rest"]) {
    scenario(`a project's memories stay in it, on ${transport}`, { transport }, async (user) => {
      const { billing, garden } = user.standIn.projects;
      const question = "which database did we pick?";
      await user.claude.newChat({ project: billing });
      await user.rememberPinned("we decided to use Postgres for the invoice service");
      assertUntouched(await user.askInNewChat(question));
      assertUntouched(await user.askInNewChat(question, { project: garden }));
      assertPrepended(await user.askInNewChat(question, { project: billing }), "Postgres", question);
    });
  }
});
