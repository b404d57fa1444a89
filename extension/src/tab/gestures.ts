// What the user really did, from trusted events alone. It uses no selector of the site's, so a redesign cannot break it.

/** A send may wait for an upload to finish. */
const SUBMISSION_LIFE_MS = 60_000;

/** An Enter or a click that may have sent the editor's text. */
export interface Submission {
  editor: HTMLElement;
  text: string;
  at: number;
  byKey: boolean;
  /** A send has used it. */
  spent: boolean;
  /** The user has been told that it went without memory. */
  givenUp: boolean;
}

interface Listeners {
  focused(): void;
  typed(editor: HTMLElement): void;
  submitted(submission: Submission): void;
}

export class Gestures {
  lastAt: number | null = null;
  #editor: HTMLElement | null = null;
  #submission: Submission | null = null;

  constructor(signal: AbortSignal, listeners: Listeners) {
    const on = <Type extends keyof WindowEventMap>(type: Type, handle: (event: WindowEventMap[Type]) => void): void => {
      window.addEventListener(type, (event) => event.isTrusted && handle(event), { capture: true, signal });
    };
    const submit = (editor: HTMLElement | null | undefined, byKey: boolean): void => {
      const text = editor ? textOf(editor) : "";
      if (!editor || !text.trim()) return;
      this.#submission = { editor, text, at: Date.now(), byKey, spent: false, givenUp: false };
      listeners.submitted(this.#submission);
    };

    on("focusin", (event) => editorOf(event) && listeners.focused());
    // Not "input": a script can raise a trusted one with execCommand.
    for (const type of ["keydown", "beforeinput", "paste", "drop", "compositionend"] as const) {
      on(type, (event) => {
        const editor = editorOf(event);
        if (!editor) return;
        this.#editor = editor;
        const isEnter = event instanceof KeyboardEvent && event.key === "Enter";
        if (isEnter && !event.shiftKey && !event.isComposing) submit(editor, true);
        else listeners.typed(editor);
      });
    }
    on("keydown", () => (this.lastAt = Date.now()));
    on("click", (event) => {
      this.lastAt = Date.now();
      if (!(event.target instanceof Element) || !event.target.closest("button, [role=button]")) return;
      // With nothing typed since the page loaded, the text is a draft that the site restored.
      submit(this.#editor?.isConnected && textOf(this.#editor).trim() ? this.#editor : composer(), false);
    });
  }

  /** The submission that the next send may use. */
  get pending(): Submission | null {
    const submission = this.#submission;
    return submission && !submission.spent && Date.now() - submission.at < SUBMISSION_LIFE_MS ? submission : null;
  }
}

export function textOf(editor: HTMLElement): string {
  return editor instanceof HTMLTextAreaElement ? editor.value : editor.innerText;
}

/** The last rich editor on the page. One for rewording an earlier message comes before it. */
export function composer(): HTMLElement | undefined {
  return [...document.querySelectorAll<HTMLElement>("[contenteditable=true]")].at(-1);
}

function editorOf({ target }: Event): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>("textarea, [contenteditable=true]") : null;
}
