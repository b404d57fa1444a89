// Plays the main job on the shipped build against the stand-in, and prints what the server received.

import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { launch } from "./browser/harness/index.js";
import { startStandIn } from "./stand-in/index.js";

const CHATS = [
  [{ say: "你好，我最近在做模拟项目 X，已经完成了数据采集模块，接下来准备写特征工程。" }],
  [{ say: "你还记得我在做什么吗？", brings: "特征工程" }],
  [{ say: "I live in Bergen" }, { say: "I'm allergic to shellfish" }],
  [{ say: "hi" }, { say: "what should I wear tomorrow where I live", brings: "Bergen" }],
  [{ say: "plan a dinner for Saturday", brings: "shellfish" }],
  [{ say: "how far away is the moon" }],
];

/** A person takes a moment to reach for Enter, and a few to read a reply. */
const REACHING_MS = 400;
const READING_MS = 1000;

const hasDisplay =
  !process.env.CI && Boolean(process.platform === "darwin" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
const indented = (text) => text.trimEnd().replace(/^/gm, "    | ");

function describe({ untouched, text, attachments }) {
  if (untouched) return "  The server received it untouched.";
  const files = attachments.map(({ name, content }) => `\n  with the attachment ${name}:\n${indented(content)}`);
  return `  The server received:\n${indented(text)}${files.join("")}`;
}

const standIn = await startStandIn();
const session = await launch(process.argv[2] ?? "chrome", { standIn, headless: !hasDisplay });
try {
  const claude = await session.openClaude("/new");
  for (const [index, turns] of CHATS.entries()) {
    console.log(`\nChat ${index + 1}`);
    if (index > 0) await claude.newChat();
    for (const { say, brings } of turns) {
      await claude.type(say);
      await delay(REACHING_MS);
      const send = await claude.sendAndWait();
      console.log(`> ${say}\n${describe(send)}`);
      const received = [send.text, ...send.attachments.map(({ content }) => content)].join("\n");
      assert.ok(brings ? received.includes(brings) : send.untouched, "That is not what should have been sent.");
      await delay(READING_MS);
    }
  }
  if (hasDisplay) {
    console.log("\nThe browser stays open on the stand-in: chat on, or open the popup. Close it to finish.");
    await new Promise((resolve) => session.browser.once("disconnected", resolve));
  }
} finally {
  await session.close();
  await standIn.close();
}
