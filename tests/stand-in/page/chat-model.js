/** The page's view of one chat, which a transport fills in. */
export class ChatModel {
  /** By id: { id, role, parent, parts, attachments, complete, branchLeaves, branchIndex }. */
  messages = new Map();
  leaf = null;
  title = "";
  /** How far this page's own send has got: 'sending' or 'replying'. */
  ownTurn = null;
  /** What the timeline says, which also covers a turn begun elsewhere: 'replying' or 'waiting'. */
  serverTurn = null;
  /** The user's message, on show until the server has it. */
  outgoing = null;
  failedIds = null;
  draftAttachments = [];
  editing = null;
  renaming = false;
  hasOlder = false;
  /** How many rows above the newest the transcript has been scrolled. */
  scrolledRows = 0;

  constructor({ id, org, project, temporary }) {
    Object.assign(this, { id: id ?? crypto.randomUUID(), exists: Boolean(id), org, project, temporary });
  }

  get turn() {
    return this.ownTurn === "sending" ? "sending" : (this.serverTurn ?? this.ownTurn ?? "idle");
  }

  branch() {
    const path = [];
    for (let message = this.messages.get(this.leaf); message; message = this.messages.get(message.parent)) {
      path.push(message);
    }
    return path.reverse();
  }
}

export const prosePart = (text) => ({ prose: true, text });

export function proseOf({ parts }) {
  return parts.flatMap((part) => (part.prose ? [part.text] : [])).join("");
}
