import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MemoryView } from "../../generated/types/MemoryView.ts";
import { describeError } from "../messages.ts";
import { saveSettings } from "../settings.ts";
import { engine } from "./engine.ts";
import { MemoryList } from "./memory-list.tsx";
import { Notices } from "./notices.tsx";
import { type Removal, Removals } from "./removals.tsx";
import { useListing } from "./use-listing.ts";
import { useSettings } from "./use-settings.ts";

export function Popup(): JSX.Element {
  const settings = useSettings();
  const [query, setQuery] = useState("");
  const [removals, setRemovals] = useState<Removal[]>([]);
  const [failure, setFailure] = useState<string | null>(null);
  const { listing, busy, error, showMore, refresh } = useListing(settings?.org, query);
  const search = useRef<HTMLInputElement>(null);
  const results = useRef<HTMLElement>(null);
  // The best match is at the top.
  useLayoutEffect(() => void results.current?.scrollTo(0, 0), [query]);

  function act(action: () => Promise<unknown>): void {
    setFailure(null);
    action().catch((cause: unknown) => setFailure(`That did not work: ${describeError(cause)}`));
  }

  function remove(memory: MemoryView): void {
    act(async () => {
      const deleted = await engine.ask("delete", { id: memory.id });
      if (deleted) setRemovals((earlier) => [{ memory, ...deleted }, ...earlier]);
    });
  }

  function dismiss(removal: Removal, hadFocus: boolean): void {
    setRemovals((all) => all.filter((other) => other !== removal));
    if (hadFocus) search.current?.focus();
  }

  function undo(removal: Removal): void {
    act(async () => {
      const restored = await engine.ask("undo", { id: removal.memory.id });
      dismiss(removal, true);
      if (!restored) throw new Error("the memory had already been erased.");
    });
  }

  const pin = ({ id, pinned }: MemoryView): void => act(() => engine.ask("pin", { id, pinned: !pinned }));

  return (
    <>
      <header>
        <h1>claude-mem</h1>
        <label class="pause">
          Pause
          <input
            type="checkbox"
            role="switch"
            checked={settings?.paused ?? false}
            onChange={({ currentTarget: { checked } }) => act(() => saveSettings({ paused: checked }))}
          />
        </label>
        <input
          ref={search}
          type="search"
          aria-label="Search memories"
          placeholder="Search memories"
          autofocus
          // Half-composed Chinese is not yet a query.
          onInput={(event) => event.isComposing || setQuery(event.currentTarget.value)}
          onCompositionEnd={(event) => setQuery(event.currentTarget.value)}
        />
      </header>
      <Notices paused={settings?.paused ?? false} failure={failure ?? error} onRetry={refresh} />
      <main ref={results}>
        <MemoryList
          listing={listing}
          query={query.trim()}
          busy={busy}
          onDelete={remove}
          onPin={pin}
          onMore={showMore}
        />
      </main>
      <Removals removals={removals} onUndo={undo} onExpired={dismiss} onDelete={remove} />
    </>
  );
}
