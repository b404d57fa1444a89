const oneOf = (...choices) => ({ initial: choices[0], allows: (value) => choices.includes(value) });
const flag = (initial) => oneOf(initial, !initial);
const atLeast = (least, initial) => ({ initial, allows: (value) => typeof value === "number" && value >= least });
const pathSegment = (initial) => ({ initial, allows: (value) => typeof value === "string" && /^\w+$/.test(value) });

/** The first choice is the default. A page reads its options as it loads; the server, at each request. */
const OPTIONS = {
  // The account
  personalOrg: { initial: null, allows: (value) => typeof value === "string" }, // By default a new id each time.
  transport: oneOf("rpc", "rest"),
  incognitoTransport: oneOf("rest", "rpc"), // Matters only on an RPC account.
  restReadStatus: oneOf(200, 401, 403, 404, 410, 429), // The answer to REST reads of chats; the 403 is HTML.
  refuseRewrites: flag(false), // Refuses each send that differs from what the page passed to fetch.

  // How the page calls fetch
  bodyForm: oneOf("plain", "bytes", "gzip"), // 'plain' is a string on REST and bytes on RPC.
  urlForm: oneOf("relative", "absolute", "url", "request"),
  completionPath: pathSegment("completion"),
  rpcVersion: pathSegment("v1alpha"),
  rpcActionMethod: pathSegment("PerformAction"),
  pageFetch: oneOf("window", "saved", "pristine"), // Looked up at each call, kept from start-up, or an iframe's.
  otherFetchWrapper: oneOf("none", "before", "after"), // Installed before or after the extension's.

  // What the page sends
  restNewChat: oneOf("inline", "create-first"),
  restOmitsParent: flag(false), // On plain follow-ups, as RPC always does.
  restReadsAfterTurn: flag(false),
  warmTurn: flag(true),
  timelineOpens: oneOf("before-send", "after-send"), // For a new chat.
  editAttachments: oneOf("repeat", "drop", "reference"), // 'reference' lists them by id on RPC; REST repeats.
  resendKeepsIds: flag(false), // Whether a failed send's message ids are used again.
  forkKeepsIds: flag(false),
  longPasteChars: atLeast(1, 4000),

  // Both reply streams
  chunking: oneOf("whole", "split", "joined"),
  deltaChars: atLeast(1, 16), // Infinity gives one huge delta.
  deltaGapMs: atLeast(0, 2),
  limitEvent: oneOf("late", "early", "missing"),
  unknownEvents: flag(false),

  // SSE
  sseLineEnd: oneOf("lf", "crlf"),
  ssePadding: flag(true),
  ssePings: flag(true),

  // The timeline
  gzipFrames: flag(false),
  heartbeats: flag(true),
  reconnectMidTurn: flag(false),
  reconnectWith: oneOf("resume", "snapshot"),
  streamLifetimeMs: atLeast(1, 5000),
  snapshotMessages: atLeast(1, 40),
  branchUpdate: oneOf("upsert", "deleted-ids", "snapshot"), // How an edit or a retry displaces the old branch.

  // How the page looks
  selectors: oneOf("current", "old", "none"),
  locale: oneOf("en-US", "de-DE", "zh-CN"),
  theme: oneOf("light", "dark"),
  mountedRows: atLeast(1, 12),
  csp: oneOf("strict", "no-wasm", "none"),
};

const FAULTS = ["refuse", "refuse-rewritten", "rate-limit", "overloaded", "server-error", "stream-error", "cut"];

const anything = { allows: () => true };

/** What `next` can say about one turn. */
const SCRIPT = {
  reply: anything, // A string, or a function from the recorded send to one.
  title: anything,
  thinking: anything,
  tool: anything, // { name, input, result }
  artifact: anything, // { title, content }
  stopReason: oneOf("end_turn", "max_tokens", "refusal"),
  compaction: flag(false),
  hold: flag(false), // Pauses halfway through the reply, until it is released or stopped.
  waitForInput: flag(false), // The same, with the chat's status saying so.
  fault: oneOf(...FAULTS),
};

function check(rules, values, kind) {
  for (const [name, value] of Object.entries(values)) {
    if (!Object.hasOwn(rules, name)) throw new Error(`The stand-in has no ${kind} called ${name}`);
    if (!rules[name].allows(value)) throw new Error(`The ${kind} ${name} cannot be ${JSON.stringify(value)}`);
  }
  return values;
}

export const defaultOptions = () =>
  Object.fromEntries(Object.entries(OPTIONS).map(([name, { initial }]) => [name, initial]));
export const checkOptions = (options) => check(OPTIONS, options, "option");
export const checkScript = (script) => check(SCRIPT, script, "turn setting");
