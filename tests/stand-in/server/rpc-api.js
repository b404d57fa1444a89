import { isDeepStrictEqual } from "node:util";
import { encode } from "../wire/codec.js";
import { ORIGIN, Stamp } from "../wire/constants.js";
import * as schema from "../wire/schema.js";
import { HttpError, respond, Violation } from "./http.js";
import { receiveSend } from "./sending.js";
import * as strict from "./strictness.js";
import { conversationRecord, historyPage } from "./timeline-records.js";

const ACTION_ARMS = ["send", "warmTurn", "stop", "rename", "setLeaf", "fork"];

function unary(requestSchema, responseSchema, answer) {
  return (context) => {
    const result = answer(strict.readProtobuf(context.request, requestSchema), context);
    respond(context.response, 200, "application/proto", encode(responseSchema, result ?? {}));
  };
}

const performAction = unary(schema.Action, schema.Empty, handleAction);

const READ_METHODS = {
  GetNewConversationDefaults: unary(schema.Empty, schema.Empty, () => {}),
  ReportViewing: unary(schema.ChatRequest, schema.Empty, () => {}),
  ListConversations: unary(schema.Empty, schema.ChatList, (_, { account, org }) => ({
    conversations: account.listChats(org).map(conversationRecord),
  })),
  ReadConversationHistory: unary(schema.HistoryRequest, schema.HistoryResponse, ({ chatId, cursor }, context) => {
    const { account, org } = context;
    return { update: historyPage(account.requireChat(org, chatId), account.options.snapshotMessages, cursor) };
  }),
  StreamTimeline({ account, org, request, response }) {
    const { chatId, version } = strict.readFrame(request, schema.TimelineRequest);
    account.timelineOf(chatId).watch(response, account.findChat(org, chatId), version);
  },
};

export function handleRpc(context) {
  const { account, request } = context;
  const { transport, rpcVersion, rpcActionMethod } = account.options;
  const { origin, "x-organization-uuid": org } = request.headers;
  if (origin !== ORIGIN) throw new Violation(`Foreign origin ${origin}`, 403, "permission_denied");
  strict.requirePageRequest(request);
  strict.requireHeader(request, "connect-protocol-version", "1");
  if (!account.canChatIn(org)) throw new Violation("The header x-organization-uuid names no chat organisation");
  if (transport !== "rpc") throw new HttpError(403, "permission_denied", "This account still uses REST");

  const methods = Object.entries({ ...READ_METHODS, [rpcActionMethod]: performAction });
  const [, handle] = methods.find(([name]) => request.path === schema.rpcPath(rpcVersion, name)) ?? [];
  if (!handle || request.method !== "POST") throw new HttpError(404, "unimplemented", "No such method");
  handle({ ...context, org });
  if (request.action !== "send") strict.requireUntouched(request);
}

/** HTTP 200 says only that the action arrived. Its outcome is told on the timeline. */
function handleAction(action, context) {
  const { account, request } = context;
  const arm = ACTION_ARMS.find((name) => action[name]);
  if (!arm) throw new Violation("The action is empty");
  strict.requireKeys(action.header, ["chatId", "mutationId"]);
  checkCanaries(action, request.headers[Stamp.requestId]);
  request.action = arm;
  if (arm !== "send") strict.requireUntouched(request);
  if (arm === "warmTurn") return;

  const { chatId, mutationId } = action.header;
  const timeline = account.timelineOf(chatId);
  try {
    const turn = arm === "send" ? receiveSend(context, decodeSend(action, context)) : changeChat(action, context);
    timeline.answer({ accepted: { mutationId } });
    timeline.answer({ ack: { mutationId, applied: true } });
    turn?.play();
  } catch (error) {
    if (!(error instanceof HttpError) || error instanceof Violation || error.status === 500) throw error;
    const { code, message, status } = error;
    const limit = { 429: { rateLimit: {} }, 529: { overloaded: {} } }[status];
    const failure = { type: code, message, ...limit };
    if (limit) timeline.answer({ error: failure });
    timeline.answer({ ack: { mutationId, failure: { error: failure } } });
  }
}

function checkCanaries({ canary, send }, requestId) {
  if (canary?.requestId !== requestId) throw new Violation("An unknown top-level field was lost or changed");
  const intact = ([name, value]) => isDeepStrictEqual(send[name], value);
  if (send && !Object.entries(schema.sendCanaries(requestId)).every(intact)) {
    throw new Violation("An unknown field of the send was lost or changed");
  }
}

function decodeSend({ header: { chatId }, send }, { account, org }) {
  strict.requireKeys(send, ["inputMode", "timeZone", "locale", "platform"]);
  const listedAgain = (send.files ?? []).map(({ id }) => account.findChat(org, chatId)?.findAttachment(id));
  if (listedAgain.includes(undefined)) throw new Violation("The send lists an unknown file");
  return {
    transport: "rpc",
    org,
    chatId,
    userId: send.userId ?? null,
    assistantId: send.assistantId,
    parent: send.parent ?? null,
    text: send.text ?? "",
    attachments: [...listedAgain, ...(send.attachments ?? []).map(strict.checkAttachment)],
    hiddenContext: send.hiddenContext ?? [],
    project: send.project ?? null,
    temporary: send.temporary ?? false,
    retry: send.inputMode === schema.InputMode.retry,
    createsChat: Boolean(send.model),
  };
}

function changeChat({ header, stop, rename, setLeaf, fork }, { account, org }) {
  const chat = account.requireChat(org, header.chatId);
  if (stop) chat.turn?.stop();
  if (rename) account.renameChat(chat, rename.title ?? "");
  if (setLeaf) account.switchBranch(chat, setLeaf.messageId);
  if (fork) account.forkChat(chat, fork.messageId, fork.newChatId);
}
