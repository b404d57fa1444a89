// claude.ai's RPC messages, as far as public observations describe them. Layouts marked as guesses have not been
// observed. Fields from 900 up are the stand-in's own: an extension must pass them on without understanding them.

export const Role = { user: 1, assistant: 2 };
export const InputMode = { text: 1, retry: 2 };
export const GroupStyle = { prose: 1, activity: 2 };
export const Status = { idle: 1, running: 2, waiting: 3, completed: 4, error: 5 };
export const StopReason = { end_turn: 1, max_tokens: 2, refusal: 4, user_canceled: 10, error: 11 };

export const rpcPath = (version, method) => `/claudeai-rpc/anthropic.bard.api.${version}.ConversationService/${method}`;

const MutationId = { session: [1, "string"], counter: [2, "uint32"] };
const Canary = { requestId: [1, "string"] };
const Attachment = { name: [1, "string"], size: [2, "uint32"], type: [3, "string"], content: [4, "string"] };
const FileReference = { id: [1, "string"], name: [2, "string"], size: [3, "uint32"], type: [4, "string"] };

const SendMessage = {
  userId: [1, "string"],
  assistantId: [2, "string"],
  text: [3, "string"],
  files: [4, FileReference, "repeated"],
  parent: [5, "string"],
  inputMode: [6, "uint32"],
  model: [7, { id: [2, "string"] }],
  settings: [8, { thinking: [900, "bool"] }],
  project: [9, "string"],
  temporary: [10, "bool"],
  timeZone: [12, "string"],
  locale: [13, "string"],
  attachments: [15, Attachment, "repeated"],
  platform: [18, "uint32"],
  builtInMemory: [21, "uint32"],
  hiddenContext: [23, "string", "repeated"],
  canary: [900, Canary],
  canaryVarint: [901, "uint32"],
  canaryFixed32: [902, "fixed32"],
  canaryFixed64: [903, "double"],
};

/** One field of each wire type, added to every send so that a lossy rewrite shows. */
export const sendCanaries = (requestId) => ({
  canary: { requestId },
  canaryVarint: 70_000,
  canaryFixed32: 0xfeedf00d,
  canaryFixed64: 0.125,
});

export const Action = {
  header: [1, { mutationId: [1, MutationId], chatId: [2, "string"], language: [14, "string"] }],
  send: [2, SendMessage, "oneof"],
  stop: [3, {}, "oneof"], // The contents are a guess.
  rename: [6, { title: [1, "string"] }, "oneof"], // The contents are a guess.
  warmTurn: [15, { send: [1, SendMessage] }, "oneof"],
  setLeaf: [23, { messageId: [1, "string"] }, "oneof"],
  fork: [37, { messageId: [1, "string"], newChatId: [2, "string"] }, "oneof"], // The contents are a guess.
  canary: [900, Canary],
};

const Conversation = {
  id: [1, "string"],
  title: [2, "string"],
  status: [3, "uint32"],
  leaf: [7, "string"],
  temporary: [12, "bool"],
  summary: [13, "string"],
  project: [14, "string"],
};

// The real record has a time as well. It has not been seen in use, so the harder case is played.
const Message = {
  id: [1, "string"],
  role: [3, "uint32"],
  index: [4, "uint32"],
  complete: [6, "bool"],
  stopReason: [7, "uint32"],
  parent: [11, "string"],
  files: [900, FileReference, "repeated"],
  branchLeaves: [901, "string", "repeated"],
  branchIndex: [902, "uint32"],
};

const Group = { id: [1, "string"], messageId: [2, "string"], index: [3, "uint32"], style: [4, "uint32"] };
const Block = {
  id: [1, "string"],
  groupId: [2, "string"],
  index: [3, "uint32"],
  complete: [4, "bool"],
  text: [9, "string"],
};

const Update = {
  replaceAll: [1, "bool"],
  conversation: [2, Conversation],
  messages: [3, Message, "repeated"],
  groups: [4, Group, "repeated"],
  blocks: [5, Block, "repeated"],
  deletedMessages: [10, "string", "repeated"], // Which of 10 to 12 lists what is a guess.
  deletedGroups: [11, "string", "repeated"],
  deletedBlocks: [12, "string", "repeated"],
  olderCursor: [29, "string"],
};

const Failure = { type: [1, "string"], message: [2, "string"], rateLimit: [5, {}], overloaded: [6, {}] };

const Event = {
  update: [1, Update, "oneof"],
  append: [2, { blockId: [1, "string"], text: [2, "string"] }, "oneof"],
  error: [3, Failure, "oneof"],
  limit: [4, { status: [1, "uint32"] }, "oneof"],
  ack: [5, { mutationId: [1, MutationId], applied: [2, "bool"], failure: [3, { error: [1, Failure] }] }, "oneof"],
  heartbeat: [6, {}, "oneof"],
  deleted: [9, {}, "oneof"], // It leaves out the chat's id, which the stream was opened with.
  version: [10, { number: [1, "uint32"] }, "oneof"], // The contents are a guess.
  accepted: [14, { mutationId: [1, MutationId] }, "oneof"], // The contents are a guess.
  novelty: [900, { note: [1, "string"] }, "oneof"],
};

export const TimelineRequest = { chatId: [1, "string"], version: [2, "uint32"] };
export const TimelineFrame = { event: [1, Event] };

// Only the names of the remaining methods are known, so all of these are guesses.
export const Empty = {};
export const ChatRequest = { chatId: [1, "string"] };
export const HistoryRequest = { chatId: [1, "string"], cursor: [2, "string"] };
export const HistoryResponse = { update: [1, Update] };
export const ChatList = { conversations: [1, Conversation, "repeated"] };
