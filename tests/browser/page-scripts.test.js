// A script in the page can make up anything that the hook says. It must gain nothing by it.
import assert from "node:assert/strict";
import { assertUntouched } from "./harness/sends.js";
import { inEachBrowser } from "./harness/suite.js";
import { waitFor } from "./harness/wait.js";

/** Runs in the page. Plays the hook's part for one request, and says whether the tab script agreed to hold it. */
function forgeFetch(id, request) {
  const emit = (name, detail) =>
    !dispatchEvent(new CustomEvent(`claude-mem-1:${name}`, { detail: JSON.stringify(detail), cancelable: true }));
  window.verdicts = [];
  addEventListener("claude-mem-1:verdict", ({ detail }) => window.verdicts.push(JSON.parse(detail)));
  const [heard, held] = [emit("begin", { id }), emit("hold", { id })];
  emit("request", { id, request: { orgHeader: null, contentEncoding: null, body: "", ...request } });
  emit("response", { id, status: 200 });
  emit("end", { id });
  return { heard, held };
}

const chatUrl = (org, chat) => `https://claude.ai/api/organizations/${org}/chat_conversations/${chat}`;

function forgeSend({ claude, standIn }, prompt) {
  const ids = { human_message_uuid: crypto.randomUUID(), assistant_message_uuid: crypto.randomUUID() };
  const body = btoa(JSON.stringify({ prompt, turn_message_uuids: ids, create_conversation_params: {} }));
  const url = `${chatUrl(standIn.orgs.personal, crypto.randomUUID())}/completion`;
  return claude.page.evaluate(forgeFetch, 9000, { method: "POST", url, body });
}

inEachBrowser("Page scripts", (scenario) => {
  scenario("a message that a script types and sends gets no memories", async (user) => {
    const { claude, standIn, engine } = user;
    await user.rememberPinned("I live in Bergen");
    await claude.load("/new");
    await engine.watchRecalls();
    await claude.page.evaluate(async () => {
      const composer = document.querySelector('[data-control="composer"]');
      composer.focus();
      document.execCommand("insertText", false, "where do I live?");
      // The editor takes the text in on a later task.
      await new Promise((resolve) => setTimeout(resolve));
      composer.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }));
    });
    assertUntouched(await standIn.waitForSend(({ text }) => text.includes("where do I live?")));
    await user.expectToolbar("!", /not seen being typed and sent/);
    assert.deepEqual(await engine.recalls(), []);
  });

  scenario("a forged send is not answered", async (user) => {
    await user.rememberPinned("I live in Bergen");
    await user.claude.load("/new");
    await user.engine.watchRecalls();
    assert.deepEqual(await forgeSend(user, "where do I live?"), { heard: true, held: false });
    await user.expectToolbar("!", /not seen being typed and sent/);
    assert.deepEqual(await user.claude.page.evaluate(() => window.verdicts), []);
    assert.deepEqual(await user.engine.recalls(), []);
  });

  scenario("a forged send cannot ride on the user's Enter with other words", async (user) => {
    const { page } = user.claude;
    await user.rememberPinned("I live in Bergen");
    await user.claude.newChat();
    await user.claude.type("hello");
    await page.evaluate(() => addEventListener("keydown", (event) => event.stopPropagation(), { capture: true }));
    await page.keyboard.press("Enter");
    assert.deepEqual(await forgeSend(user, "hello, where do I live?"), { heard: true, held: true });
    const verdict = await waitFor("the verdict", () => page.evaluate(() => window.verdicts[0]));
    assert.deepEqual(verdict, { id: 9000, body: null });
  });

  scenario("a page cannot reach the engine, nor delete by forged traffic", async (user) => {
    const { claude, standIn } = user;
    const org = standIn.orgs.personal;
    const memory = await user.remember("I live in Bergen");
    await claude.load("/new");
    const reach = await claude.page.evaluate(
      async (commands) => {
        const channel = new BroadcastChannel("engine");
        window.answers = [];
        channel.onmessage = ({ data }) => window.answers.push(data);
        commands.forEach((command) => channel.postMessage({ type: "request", id: command.name, command }));
        return { runtime: Boolean(globalThis.chrome?.runtime), databases: await indexedDB.databases() };
      },
      [
        { name: "list", input: { org, query: "", limit: 10 } },
        { name: "delete", input: { id: memory.id } },
      ],
    );
    assert.deepEqual(reach, { runtime: false, databases: [] });
    await claude.page.evaluate(forgeFetch, 9001, { method: "DELETE", url: chatUrl(org, memory.chat) });
    await forgeSend(user, "Please forget that I live in Bergen.");

    await user.catchUp();
    assert.deepEqual(await user.memories(), ["I live in Bergen"]);
    assert.deepEqual(await claude.page.evaluate(() => window.answers), []);
  });
});
