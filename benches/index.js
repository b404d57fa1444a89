// Times the shipped build in both browsers, on a store that benches/store.rs wrote. Figures are medians.

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { parseArgs } from "node:util";
import { BROWSER_NAMES, launch } from "../tests/browser/harness/index.js";
import { startStandIn } from "../tests/stand-in/index.js";
import {
  ORG,
  loadStore,
  timeColdStarts,
  timeLongChats,
  timePopupOpenings,
  timeSearches,
  timeSends,
} from "./measures.js";

const { values } = parseArgs({
  options: { json: { type: "boolean" }, memories: { type: "string", default: "10000" } },
});

const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

async function inBrowser(browser, options, work) {
  const standIn = await startStandIn({ personalOrg: ORG });
  const session = await launch(browser, { standIn, ...options });
  try {
    return await work(session);
  } finally {
    await session.close();
    await standIn.close();
  }
}

async function measure(browser, records) {
  console.error(`Timing ${browser}`);
  const withoutExtension = median(
    await inBrowser(browser, { extensionDir: null }, (session) => timeSends(session, { expectMemories: false })),
  );
  return inBrowser(browser, {}, async (session) => {
    await loadStore(session, records);
    return [
      ["cold_start", "ms", median(await timeColdStarts(session))],
      ["send_delay", "ms", median(await timeSends(session, { expectMemories: true })) - withoutExtension],
      ["search", "ms", median(await timeSearches(session))],
      ["popup_open", "ms", median(await timePopupOpenings(session))],
      ["long_chat", "ms", median(await timeLongChats(session))],
      ["package", "MB", statSync(`dist/claude-mem-${browser}.zip`).size / 1e6],
    ].map(([name, unit, value]) => ({ name, browser, unit, ours: Number(value.toFixed(1)), peer: null }));
  });
}

console.error(`Making a store of ${values.memories} memories`);
const written = execFileSync("target/release/examples/bench-store", [values.memories, ORG], { maxBuffer: Infinity });
const records = written.toString().trim().split("\n");
const rows = [];
for (const browser of BROWSER_NAMES) rows.push(...(await measure(browser, records)));
if (values.json) console.log(JSON.stringify(rows));
else console.table(rows, ["name", "browser", "ours", "unit"]);
