// Asks, while the user types, whether the message would get memories. Past a chat's first message,
// only a yes lets a send be held.

import { callBackground } from "../messages.ts";
import { currentPage } from "../site.ts";
import { composer, textOf } from "./gestures.ts";
import type { Relay } from "./relay.ts";

/** Between one answer and the next question, so that fast typing leaves the engine time for other work. */
const PAUSE_MS = 40;

export class Drafts {
  #relay: Relay;
  #changed: HTMLElement | null = null;
  #asking = false;
  #answer = { text: "", hasMemories: false, outdated: true };
  #sends = 0;

  constructor(relay: Relay) {
    this.#relay = relay;
  }

  changed(editor: HTMLElement): void {
    this.#changed = editor;
    if (!this.#asking) void this.#askUntilCurrent();
  }

  /** The last answer may be a few keystrokes behind. It also holds for a failed send that is sent again. */
  isWorthHolding(text: string): boolean {
    return this.#answer.hasMemories && (!this.#answer.outdated || this.#answer.text === text);
  }

  isKnownToNeedNothing(text: string): boolean {
    return this.#answer.text === text && !this.#answer.hasMemories;
  }

  /** The draft has been sent, so answers still on their way are not about the next one. */
  sent(text: string): void {
    this.#sends += 1;
    this.#answer = { text, hasMemories: false, outdated: true };
  }

  /** About a text that was sent. By now the next draft may have its own answer. */
  foundMemoriesFor(text: string): void {
    if (this.#answer.text === text) this.#answer.hasMemories = true;
  }

  async #askUntilCurrent(): Promise<void> {
    this.#asking = true;
    // The first wait lets the editor take the keystroke in.
    for (let wait = 0; this.#changed; wait = PAUSE_MS) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      const editor = this.#changed;
      this.#changed = null;
      await this.#ask(editor).catch(() => undefined);
    }
    this.#asking = false;
  }

  async #ask(editor: HTMLElement): Promise<void> {
    const [text, sends] = [textOf(editor), this.#sends];
    if (!text.trim() || (text === this.#answer.text && !this.#answer.outdated)) return;
    await this.#relay.flush();
    const draft = { page: currentPage(), text, rewording: editor !== (composer() ?? editor) };
    const hasMemories = await callBackground("draft", { state: this.#relay.state, draft });
    if (sends === this.#sends) this.#answer = { text, hasMemories, outdated: false };
  }
}
