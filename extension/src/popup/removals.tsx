// The deletions that can still be undone, each with the memories that may be other copies of it.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Deleted } from "../../generated/types/Deleted.ts";
import type { MemoryView } from "../../generated/types/MemoryView.ts";

export interface Removal extends Deleted {
  memory: MemoryView;
}

interface Actions {
  onUndo(this: void, removal: Removal): void;
  onExpired(this: void, removal: Removal, hadFocus: boolean): void;
  onDelete(this: void, memory: MemoryView): void;
}

export function Removals({ removals, ...actions }: { removals: Removal[] } & Actions): JSX.Element {
  const isGone = ({ id }: MemoryView): boolean => removals.some(({ memory }) => memory.id === id);
  return (
    <footer aria-live="polite">
      {removals.map((removal) => (
        <Undoable
          key={removal.memory.id}
          removal={removal}
          copies={removal.similar.filter((copy) => !isGone(copy))}
          {...actions}
        />
      ))}
    </footer>
  );
}

function Undoable({
  removal,
  copies,
  onUndo,
  onExpired,
  onDelete,
}: { removal: Removal; copies: MemoryView[] } & Actions): JSX.Element {
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // The button that had the focus has gone with its memory.
    row.current?.querySelector("button")?.focus();
    const expire = (): void => onExpired(removal, row.current?.contains(document.activeElement) ?? false);
    const timer = setTimeout(expire, removal.undoUntil - Date.now());
    return () => clearTimeout(timer);
  }, []);

  return (
    <div class="removal" ref={row}>
      <p>Deleted “{removal.memory.text}”</p>
      <button onClick={() => onUndo(removal)}>Undo</button>
      {copies.map((copy) => (
        <>
          <p class="copy">Similar: “{copy.text}”</p>
          <button aria-label={`Delete too: ${copy.text}`} onClick={() => onDelete(copy)}>
            Delete too
          </button>
        </>
      ))}
    </div>
  );
}
