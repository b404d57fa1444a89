import * as records from "./timeline-records.js";
import { TimelineStream } from "./timeline-stream.js";

const HEARTBEAT_MS = 100;
const WITHIN_LIMIT = { limit: { status: 1 } };

/** One chat's events, and the pages that watch them. The version is the number of events so far. */
export class Timeline {
  #options;
  #log = [];
  #streams = new Set();
  #undeliveredAnswers = [];

  constructor(options) {
    this.#options = options;
  }

  watch(response, chat, seenVersion) {
    const stream = new TimelineStream(response, this.#options);
    const resumes = seenVersion > 0 && this.#options.reconnectWith === "resume";
    const catchUp = resumes ? this.#log.slice(seenVersion) : chat ? [this.#snapshotOf(chat)] : [];
    const version = { version: { number: this.#log.length } };
    for (const event of [...catchUp, ...this.#undeliveredAnswers.splice(0), version]) stream.write(event);
    this.#streams.add(stream);
    const expiry = setTimeout(() => this.#close(stream), Math.min(this.#options.streamLifetimeMs, 2 ** 31 - 1));
    response.on("close", () => {
      clearTimeout(expiry);
      this.#streams.delete(stream);
    });
  }

  publish(event) {
    this.#log.push(event);
    this.#broadcast(event);
  }

  publishChanges(chat, messages = []) {
    this.publish({ update: records.updateWith(chat, messages) });
  }

  publishSnapshot(chat) {
    this.publish(this.#snapshotOf(chat));
  }

  /** The answer to an action is no part of the chat's history, but it waits for a page that is yet to connect. */
  answer(event) {
    if (this.#streams.size > 0) this.#broadcast(event);
    else this.#undeliveredAnswers.push(event);
  }

  closeStreams() {
    for (const stream of this.#streams) this.#close(stream);
  }

  follow(turn, oldBranch) {
    const { reply } = turn;
    const publishBlock = (_, index) =>
      this.publish({
        update: { groups: [records.groupRecord(reply, index)], blocks: [records.blockRecord(reply, index)] },
      });
    turn.on("start", () => this.#startTurn(turn, oldBranch));
    turn.on("block-start", publishBlock);
    turn.on("delta", ({ type }, index, text) => {
      if (type !== "tool_use") this.publish({ append: { blockId: records.blockId(reply, index), text } });
    });
    turn.on("block-end", publishBlock);
    turn.on("halfway", () => this.#interrupt(turn));
    turn.on("status", () => this.publishChanges(turn.chat));
    turn.on("limit", () => this.publish(WITHIN_LIMIT));
    turn.on("end", (ending) => this.#endTurn(turn, ending));
  }

  #startTurn(turn, oldBranch) {
    const { chat, prompt, reply } = turn;
    const { branchUpdate, heartbeats } = this.#options;
    const newBranch = chat.branch();
    const displaced = oldBranch.filter((message, depth) => newBranch[depth] !== message);
    const update = records.updateWith(chat, oldBranch.includes(prompt) ? [reply] : [prompt, reply]);
    if (displaced.length > 0 && branchUpdate === "snapshot") this.publishSnapshot(chat);
    else this.publish({ update: { ...update, ...(branchUpdate === "deleted-ids" && records.deletionsOf(displaced)) } });
    if (!heartbeats) return;
    this.#broadcast({ heartbeat: {} });
    const timer = setInterval(() => this.#broadcast({ heartbeat: {} }), HEARTBEAT_MS);
    turn.once("end", () => clearInterval(timer));
  }

  #interrupt({ script }) {
    if (this.#options.unknownEvents) this.publish({ novelty: { note: "An event from a later release" } });
    if (script.fault === "cut") {
      for (const stream of this.#streams) stream.cut();
      this.#streams.clear();
    }
    if (this.#options.reconnectMidTurn) this.closeStreams();
  }

  // The reply's completion and the change of status come in separate frames: a turn is over only after both.
  #endTurn({ chat, reply }, { compaction, withLimit }) {
    if (reply.stopReason === "error") this.publish({ error: { type: "api_error", message: "The reply broke off" } });
    this.publish({ update: { messages: [records.messageRecord(chat, reply)] } });
    if (withLimit) this.publish(WITHIN_LIMIT);
    this.publishChanges(chat, compaction ? [compaction] : []);
    this.#broadcast({ version: { number: this.#log.length } });
  }

  #snapshotOf(chat) {
    return { update: { replaceAll: true, ...records.historyPage(chat, this.#options.snapshotMessages) } };
  }

  #broadcast(event) {
    for (const stream of this.#streams) stream.write(event);
  }

  #close(stream) {
    if (this.#streams.delete(stream)) stream.close(this.#log.length);
  }
}
