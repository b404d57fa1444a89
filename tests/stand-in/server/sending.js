// What a send does to the account, whichever transport brought it.
import { ROOT_PARENT } from "../wire/constants.js";
import { HttpError, Violation } from "./http.js";
import { Turn } from "./turn.js";

const DEFAULT_REPLY = "This is the stand-in’s reply. No model wrote it.";
const TITLE_WORDS = 6;

export const titleFor = (text) => text.trim().split(/\s+/, TITLE_WORDS).join(" ").slice(0, 60) || "Untitled";

/** Adds the gate at which a held turn waits. */
export function withGate(script) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  return { ...script, released, release };
}

/** Records the send and returns its turn, ready to play, or throws the reason for refusing it. */
export function receiveSend({ account, journal, request }, decoded) {
  const { path, headers, rawBody, receivedAt, pageId, untouched, delayMs } = request;
  const chat = account.findChat(decoded.org, decoded.chatId);
  const parent = parentOf(decoded, chat);
  const { retry, createsChat, ...fields } = decoded;
  const send = {
    ...fields,
    kind: retry ? "retry" : parent === (chat?.leaf ?? null) ? "message" : "edit",
    newChat: !chat?.leaf,
    project: chat ? chat.project : decoded.project,
    temporary: chat ? chat.temporary : decoded.temporary,
    attachments: decoded.attachments.map(({ name, content }) => ({ name, content })),
    ...{ path, headers, rawBody, receivedAt, pageId, untouched, delayMs },
    accepted: false,
    refusal: null,
  };
  request.action = "send";
  try {
    checkWellFormed(send, journal.sends);
    const script = account.scripts.shift() ?? withGate({});
    refuseIfScripted(send, script, account.options);
    if (!chat && !createsChat) throw new HttpError(404, "not_found_error", "No such conversation");
    checkPlace(chat, parent, retry);
    const turn = prepareTurn(account, { chat, parent, decoded, send, script });
    send.accepted = true;
    return turn;
  } catch (error) {
    send.refusal = error.code;
    throw error;
  } finally {
    journal.recordSend(send);
  }
}

function parentOf({ parent }, chat) {
  if (parent === null) return chat?.leaf ?? null;
  return parent === "" || parent === ROOT_PARENT ? null : parent;
}

function checkWellFormed({ kind, userId, assistantId, text, attachments }, earlierSends) {
  const isRetry = kind === "retry";
  if (!assistantId || (!isRetry && !userId)) throw new Violation("A message id is missing");
  const hasContent = text !== "" || attachments.length > 0;
  if (isRetry && hasContent) throw new Violation("A retry cannot carry text or attachments");
  if (!isRetry && !hasContent) throw new Violation("The message is empty");
  const usedIds = earlierSends.filter((send) => send.accepted).flatMap((send) => [send.userId, send.assistantId]);
  const repeated = [userId, assistantId].find((id) => id && usedIds.includes(id));
  if (repeated) throw new Violation(`The message ${repeated} was sent twice`);
}

function refuseIfScripted({ untouched }, { fault }, { refuseRewrites }) {
  if (fault === "refuse" || (!untouched && (refuseRewrites || fault === "refuse-rewritten"))) {
    throw new HttpError(400, "invalid_request_error", "The message was refused");
  }
  if (fault === "rate-limit") {
    const resetsAt = Math.round(Date.now() / 1000) + 3600;
    throw new HttpError(429, "rate_limit_error", JSON.stringify({ type: "exceeded_limit", resetsAt }));
  }
  if (fault === "overloaded") throw new HttpError(529, "overloaded_error", "The servers are busy");
  if (fault === "server-error") throw new HttpError(500, "api_error", "Something broke on the server");
}

function checkPlace(chat, parent, retry) {
  if (chat?.turn) throw new HttpError(409, "turn_in_progress", "A reply is still being written");
  const parentRole = parent === null ? "none" : chat?.messages.get(parent)?.role;
  if (!parentRole || (retry && parentRole !== "user")) throw new HttpError(409, "stale_parent", "No such parent");
}

function prepareTurn(account, { chat, parent, decoded, send, script }) {
  const { chatId, org, project, temporary, retry, userId, assistantId, text, attachments } = decoded;
  chat ??= account.createChat({ id: chatId, org, project, temporary });
  const oldBranch = chat.branch();
  const prompt = retry ? chat.messages.get(parent) : chat.add({ id: userId, role: "user", parent, text, attachments });
  const reply = chat.add({ id: assistantId, role: "assistant", parent: prompt.id, complete: false });
  // A REST page asks for a title; on RPC the server makes one from the text it received.
  chat.title = script.title ?? (chat.title || (send.transport === "rpc" ? titleFor(text) : ""));
  const replyText = typeof script.reply === "function" ? script.reply(send) : (script.reply ?? DEFAULT_REPLY);
  const turn = new Turn({ chat, prompt, reply, script: { ...script, reply: replyText }, options: account.options });
  account.timelineOf(chat.id).follow(turn, oldBranch);
  return turn;
}
