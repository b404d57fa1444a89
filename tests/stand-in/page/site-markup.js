// The attributes by which an extension might find things on the real site. The harness goes by `data-control`
// instead, so it still works when these are switched off.
import { options } from "./options.js";

const MARKUP = {
  current: {
    composer: () => ({ "data-testid": "chat-input" }),
    send: () => ({ "data-testid": "chat-input-send" }),
    stop: () => ({ "data-testid": "chat-input-stop" }),
    user: () => ({ "data-testid": "user-message" }),
    assistant: ({ complete }) => ({ "data-testid": "assistant-message", "data-is-streaming": String(!complete) }),
    row: ({ id, role, complete }, index) => ({
      "data-testid": "transcript-row",
      "data-index": index,
      "data-perf-row": role === "user" ? "human" : "assistant",
      "data-perf-row-streaming": String(!complete),
      "data-turn-key": options.transport === "rpc" ? id : undefined,
    }),
  },
  old: {
    send: () => ({ "aria-label": "Send Message" }),
    user: () => ({ class: "font-user-message" }),
    assistant: ({ complete }) => ({ class: "font-claude-response", "data-is-streaming": String(!complete) }),
    row: () => ({ "data-test-render-count": 1 }),
  },
  none: {},
};

export const markup = (name, ...details) => MARKUP[options.selectors][name]?.(...details) ?? {};
