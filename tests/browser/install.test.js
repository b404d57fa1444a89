import { builtExtension } from "./harness/index.js";
import { assertPrepended, assertUntouched } from "./harness/sends.js";
import { inEachBrowser } from "./harness/suite.js";

inEachBrowser(
  "Installing",
  (scenario) => {
    scenario("a tab that was open before works at once, while the model is still loading", async (user) => {
      await user.session.updateExtension(builtExtension(user.session.name));
      await user.claude.waitForHook();
      assertUntouched(await user.claude.sendAndWait("Remember: I live in Bergen"));
      await user.expectMemories(["I live in Bergen"]);
      assertPrepended(await user.askInNewChat("where do I live?"), "Bergen", "where do I live?");
    });
  },
  { extensionDir: null },
);

inEachBrowser("The first second after installing", (scenario) => {
  scenario("a message is sent and kept", async (user) => {
    await user.claude.paste("Remember: I live in Bergen");
    assertUntouched(await user.claude.sendAndWait());
    await user.expectMemories(["I live in Bergen"]);
  });
});
