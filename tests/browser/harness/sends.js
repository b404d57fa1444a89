// Assertions on the server's record of a send.
import assert from "node:assert/strict";

const BLOCK = /^<claude-mem>\n[^]*?<\/claude-mem>\n\n/;

export function assertUntouched(send) {
  assert.ok(send.untouched, `The send was changed to: ${JSON.stringify([send.text, send.attachments]).slice(0, 600)}`);
}

/** One block that holds `words`, and then what was typed, byte for byte. */
export function assertPrepended(send, words, typed) {
  const [block = ""] = BLOCK.exec(send.text) ?? [];
  assert.ok(block.includes(words), `No block with "${words}" in: ${send.text.slice(0, 600)} (${send.delayMs} ms)`);
  assert.equal(send.text.slice(block.length), typed);
}

export function assertAttached(send, words, typed) {
  assert.equal(send.text, typed);
  assert.deepEqual(
    send.attachments.map(({ name, content }) => [name, content.includes(words)]),
    [["claude-mem.txt", true]],
  );
}
