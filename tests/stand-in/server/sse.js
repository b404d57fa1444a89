import { MODEL } from "../wire/constants.js";
import { ChunkWriter } from "./chunk-writer.js";
import { contentBlock } from "./rest-records.js";

const WITHIN_LIMIT = { message_limit: { type: "within_limit", resetsAt: null, remaining: null, windows: {} } };

const DELTAS = {
  text: (text) => ({ type: "text_delta", text }),
  thinking: (summary) => ({ type: "thinking_summary_delta", summary: { summary } }),
  tool_use: (json) => ({ type: "input_json_delta", partial_json: json }),
};

function openEventStream(response, { chunking, sseLineEnd, ssePadding }) {
  const writer = new ChunkWriter(response, "text/event-stream; charset=utf-8", chunking);
  const lineEnd = sseLineEnd === "crlf" ? "\r\n" : "\n";
  let count = 0;
  return {
    send(type, fields) {
      const padding = " ".repeat(ssePadding ? (++count * 5) % 16 : 0);
      const json = `${JSON.stringify({ type, ...fields }).slice(0, -1)}${padding}}`;
      writer.write(Buffer.from([`event: ${type}`, `data: ${json}`, "", ""].join(lineEnd)));
    },
    end: () => writer.end(),
  };
}

/** Answers a completion request with the turn's events. */
export function streamTurn(response, turn, { options, createsChat }) {
  const { prompt, reply, script } = turn;
  const { send, end } = openEventStream(response, options);
  const now = () => new Date().toISOString();

  turn.on("start", () => {
    if (options.ssePings) send("ping");
    if (createsChat) send("conversation_ready");
    const ids = { id: `chatcompl_${reply.id}`, uuid: reply.id, parent_uuid: prompt.id };
    const message = { ...ids, type: "message", role: "assistant", model: MODEL, content: [], stop_reason: null };
    send("message_start", { message, discarded_parent_message_uuid: null });
  });
  turn.on("block-start", (block, index) => {
    send("content_block_start", { index, content_block: { ...contentBlock(block), start_timestamp: now() } });
  });
  turn.on("delta", (block, index, text) => send("content_block_delta", { index, delta: DELTAS[block.type](text) }));
  turn.on("block-end", (_, index) => send("content_block_stop", { index, stop_timestamp: now() }));
  turn.on("limit", () => send("message_limit", WITHIN_LIMIT));
  turn.on("halfway", () => {
    if (options.ssePings) send("ping");
    if (options.unknownEvents) {
      send("future_event", { text: "An event from a later release" });
      send("content_block_delta", { index: reply.blocks.length - 1, delta: { type: "future_delta", text: "???" } });
    }
    if (script.fault === "cut") end();
  });
  turn.on("end", ({ compaction, withLimit }) => {
    if (reply.stopReason === "error") send("error", { error: { type: "api_error", message: "The reply broke off" } });
    else if (reply.stopReason !== "user_canceled") {
      if (compaction) send("compaction_status", { status: "complete" }); // The contents are a guess.
      send("message_delta", { delta: { stop_reason: reply.stopReason, stop_sequence: null, stop_details: null } });
      if (withLimit) send("message_limit", WITHIN_LIMIT);
      send("message_stop");
    }
    end();
  });
}
