import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { startStandIn } from "../../stand-in/index.js";
import { BROWSER_NAMES, launch } from "./index.js";
import { User } from "./user.js";

/**
 * Runs the scenarios that `define` declares in each browser, which they share. Each has a new account, and so no
 * memories. `scenario(title, standInOptions?, play)` passes `play` a `User` with a new chat open.
 */
export function inEachBrowser(topic, define, launchOptions = {}) {
  for (const browser of BROWSER_NAMES) {
    describe(`${topic}, in ${browser}`, () => {
      let standIn, session;
      before(async () => {
        standIn = await startStandIn();
        session = await launch(browser, { standIn, ...launchOptions });
      });
      after(async () => {
        await session?.close();
        await standIn.close();
      });
      define((title, ...details) => {
        const [play, options] = details.reverse();
        test(title, async (context) => {
          standIn.reset(options);
          const user = new User(session, standIn);
          context.after(() => user.closeTabs());
          await user.openClaude();
          await play(user, context);
          await assertNoHarm(user);
        });
      });
    });
  }
}

/** What must hold after any scenario. The server counts a lost header or field, or a repeated send, as a violation. */
async function assertNoHarm({ session, standIn, tabs }) {
  const harm = {
    violations: standIn.violations,
    requestsOfOurOwn: standIn.requests.filter(({ byPage }) => !byPage).map(({ path }) => path),
    otherHosts: session.unexpectedHosts(),
    pageErrors: tabs.flatMap(({ errors }) => errors),
    extensionErrors: await session.takeExtensionErrors(),
  };
  assert.deepEqual(Object.fromEntries(Object.entries(harm).filter(([, found]) => found.length > 0)), {});
}
