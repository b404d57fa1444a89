import type { JSX } from "preact";
import type { Grounds } from "../../generated/types/Grounds.ts";
import type { Kind } from "../../generated/types/Kind.ts";
import type { Listing } from "../../generated/types/Listing.ts";
import type { MemoryView } from "../../generated/types/MemoryView.ts";
import { ORIGIN } from "../site.ts";

const KINDS: Record<Kind, string> = {
  fact: "Fact",
  preference: "Preference",
  instruction: "Instruction",
  decision: "Decision",
  episode: "Ongoing work",
  state: "Temporary",
  todo: "To do",
  method: "Method",
};

/** A passage has a label in place of its kind. */
const GROUNDS: Record<Grounds, { why: string; label?: string }> = {
  marked: { why: "Kept because you asked for it to be remembered" },
  accepted: { why: "Kept because Claude suggested it and you accepted" },
  lasting: { why: "Kept because it reads like something that will matter again" },
  remark: { why: "Not a memory. It goes along only if you ask about it", label: "You said" },
  request: { why: "Not a memory. It goes along only if you ask about it", label: "You asked" },
  passage: { why: "Not a memory. It is only searched", label: "From a chat" },
  reply: { why: "Not a memory. It goes along only if you ask what Claude said", label: "Claude said" },
};

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

interface Actions {
  onDelete(this: void, memory: MemoryView): void;
  onPin(this: void, memory: MemoryView): void;
}

interface ListProps extends Actions {
  listing: Listing | null;
  query: string;
  busy: boolean;
  onMore: (() => void) | null;
}

export function MemoryList({ listing, query, busy, onMore, ...actions }: ListProps): JSX.Element {
  return (
    <>
      <p class={listing?.memories.length ? "count" : "empty"} role="status">
        {listing ? summary(listing, query, onMore !== null) : busy && "Opening your memories…"}
      </p>
      <ul class="memories" aria-label="Memories" aria-busy={busy}>
        {listing?.memories.map((memory) => (
          <Memory key={memory.id} memory={memory} {...actions} />
        ))}
      </ul>
      {onMore && (
        <button class="more" onClick={onMore}>
          Show more
        </button>
      )}
    </>
  );
}

function summary({ memories, total }: Listing, query: string, hasMore: boolean): string {
  if (total === 0)
    return "Nothing is remembered yet. Chat on claude.ai as usual, and what is worth keeping shows up here.";
  if (!query) return total === 1 ? "1 memory" : `${total.toLocaleString()} memories, newest first`;
  if (memories.length === 0) return "No memory matches. Try other words.";
  return memories.length === 1 ? "1 match" : `${hasMore ? "The best " : ""}${memories.length} matches`;
}

function Memory({ memory, onDelete, onPin }: { memory: MemoryView } & Actions): JSX.Element {
  const inProject = memory.scope !== "shared" && typeof memory.scope.only === "object";
  const { why, label = KINDS[memory.kind] } = GROUNDS[memory.grounds];
  const labels = [
    label,
    inProject && "In a project",
    memory.sensitive && "Sensitive",
    memory.outdated && "Out of date",
    memory.heldBack && "Held back: you may have asked to forget it",
  ].filter(Boolean);
  return (
    <li>
      <p class="text" dir="auto">
        {memory.text}
      </p>
      <p class="details">
        <span title={why}>{labels.join(" · ")}</span> ·{" "}
        <a
          href={`${ORIGIN}/chat/${encodeURIComponent(memory.chat)}`}
          target="_blank"
          title="Open the chat it came from"
        >
          {memory.at === null ? "Undated" : DATE.format(memory.at)}
        </a>
      </p>
      <button
        aria-label={`Pin: ${memory.text}`}
        aria-pressed={memory.pinned}
        title="A pinned memory goes with every new chat"
        onClick={() => onPin(memory)}
      >
        {memory.pinned ? "Pinned" : "Pin"}
      </button>
      <button class="delete" aria-label={`Delete: ${memory.text}`} onClick={() => onDelete(memory)}>
        Delete
      </button>
    </li>
  );
}
