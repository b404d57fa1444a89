import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { setTimeout as delay } from "node:timers/promises";

function toolBlocks(name, input, result) {
  const toolUseId = `toolu_${randomUUID()}`;
  return [
    { type: "tool_use", toolUseId, name, text: JSON.stringify(input) },
    { type: "tool_result", toolUseId, name, text: result },
  ];
}

function plannedBlocks({ thinking, tool, artifact, reply }) {
  const artifactInput = { command: "create", id: "artifact-1", type: "text/markdown", ...artifact };
  return [
    ...(thinking === undefined ? [] : [{ type: "thinking", text: thinking }]),
    ...(tool ? toolBlocks(tool.name ?? "web_search", tool.input ?? {}, tool.result ?? "") : []),
    ...(artifact ? toolBlocks("artifacts", artifactInput, "OK") : []),
    { type: "text", text: reply },
  ];
}

function deltasOf(text, size) {
  const characters = [...text];
  const deltas = [];
  for (let at = 0; at < characters.length; at += size) deltas.push(characters.slice(at, at + size).join(""));
  return deltas;
}

/**
 * Generates one reply into the chat, and reports each step for the transports to encode: start, block-start, delta,
 * block-end, halfway, status, limit and end. It carries on when nobody listens, as the real server does.
 */
export class Turn extends EventEmitter {
  #options;
  #earlyStopReason = null;

  constructor({ chat, prompt, reply, script, options }) {
    super();
    Object.assign(this, { chat, prompt, reply, script });
    this.#options = options;
  }

  stop() {
    this.#earlyStopReason ??= "user_canceled";
    this.script.release();
  }

  async play() {
    this.chat.turn = this;
    this.chat.status = "running";
    this.emit("start");
    if (this.#options.limitEvent === "early") this.emit("limit");
    for (const block of plannedBlocks(this.script)) {
      if (!this.#earlyStopReason) await this.#playBlock(block);
    }
    this.#finish();
  }

  async #playBlock({ text, ...details }) {
    // A tool's result is not generated, so it arrives in one piece.
    const streamed = details.type !== "tool_result";
    const block = { ...details, text: streamed ? "" : text, complete: false };
    const index = this.reply.blocks.push(block) - 1;
    this.emit("block-start", block, index);
    const deltas = streamed ? deltasOf(text, this.#options.deltaChars) : [];
    const half = Math.ceil(deltas.length / 2);
    await this.#playDeltas(block, index, deltas.slice(0, half));
    if (block.type === "text" && !this.#earlyStopReason) await this.#passHalfway();
    await this.#playDeltas(block, index, deltas.slice(half));
    block.complete = true;
    if (!this.#earlyStopReason) this.emit("block-end", block, index);
  }

  async #playDeltas(block, index, deltas) {
    for (const delta of deltas) {
      await delay(this.#options.deltaGapMs);
      if (this.#earlyStopReason) return;
      block.text += delta;
      this.emit("delta", block, index, delta);
    }
  }

  async #passHalfway() {
    const { hold, waitForInput, released, fault } = this.script;
    this.emit("halfway");
    if (waitForInput) this.#setStatus("waiting");
    if (hold || waitForInput) await released;
    if (waitForInput) this.#setStatus("running");
    if (fault === "stream-error") this.#earlyStopReason ??= "error";
  }

  #setStatus(status) {
    this.chat.status = status;
    this.emit("status");
  }

  #finish() {
    const { chat, reply, script } = this;
    reply.complete = true;
    reply.stopReason = this.#earlyStopReason ?? script.stopReason ?? "end_turn";
    chat.turn = null;
    chat.status = reply.stopReason === "error" ? "error" : "idle";
    chat.updatedAt = new Date();
    const ranToEnd = !this.#earlyStopReason;
    const compaction = ranToEnd && script.compaction ? chat.add({ role: "assistant", parent: reply.id }) : null;
    this.emit("end", { compaction, withLimit: ranToEnd && this.#options.limitEvent === "late" });
  }
}
