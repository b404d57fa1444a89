import { assertPrepended, assertUntouched } from "./harness/sends.js";
import { inEachBrowser } from "./harness/suite.js";
import { waitFor } from "./harness/wait.js";

inEachBrowser(
  "A full disk",
  (scenario) => {
    scenario("messages still go, the user is told, and all is saved once there is room", async (user, t) => {
      const { session, claude } = user;
      await user.remember("I live in Bergen");
      await user.engine.waitForEmptyInbox();
      t.after(() => session.liftStorageLimit());
      await session.limitStorage();
      assertUntouched(await claude.sendAndWait("Remember: I play the cello"));
      await user.expectToolbar("!", /cannot be saved/);

      await session.liftStorageLimit();
      await user.expectMemories(["I live in Bergen", "I play the cello"]);
      await user.expectToolbar("", /^claude-mem/);
      assertPrepended(await user.askInNewChat("where do I live?"), "Bergen", "where do I live?");
    });

    scenario("a turn that the inbox has acknowledged outlasts it, with its tab closed", async (user, t) => {
      const { session, claude, engine, standIn } = user;
      await engine.block();
      standIn.next({ reply: "Bees it is." });
      await claude.sendAndWait("Remember: I keep bees");
      await waitFor("the turn to be in the inbox", async () =>
        (await engine.storedText("inbox")).includes("Bees it is"),
      );
      await claude.close();
      t.after(() => session.liftStorageLimit());
      await session.limitStorage();
      await engine.unblock();
      await user.openClaude();
      await user.expectToolbar("!", /Memory has stopped/);

      await session.liftStorageLimit();
      await user.expectMemories(["I keep bees"]);
      await user.expectToolbar("", /^claude-mem$/);
    });
  },
  { limitableStorage: true },
);
