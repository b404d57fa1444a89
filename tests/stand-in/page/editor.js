import { baseKeymap, splitBlock } from "prosemirror-commands";
import { history, redo, undo } from "prosemirror-history";
import { keymap } from "prosemirror-keymap";
import { Fragment, Schema, Slice } from "prosemirror-model";
import { EditorState, Selection } from "prosemirror-state";
import { EditorView } from "prosemirror-view";

const schema = new Schema({
  nodes: {
    doc: { content: "paragraph+" },
    paragraph: { content: "text*", parseDOM: [{ tag: "p" }], toDOM: () => ["p", 0] },
    text: {},
  },
});

const paragraphsOf = (text) =>
  Fragment.from(text.split(/\r?\n/).map((line) => schema.node("paragraph", null, line ? schema.text(line) : null)));

/** A ProseMirror box for plain text, one paragraph a line. `onPaste` returns true to keep the text out of it. */
export class Editor {
  #view;

  constructor({ attributes, onSubmit, onInput, onPaste }) {
    const submit = () => {
      onSubmit();
      return true;
    };
    const keys = { Enter: submit, "Shift-Enter": splitBlock, "Mod-z": undo, "Mod-Shift-z": redo };
    this.#view = new EditorView(null, {
      state: EditorState.create({ schema, plugins: [history(), keymap(keys), keymap(baseKeymap)] }),
      attributes: { role: "textbox", ...attributes },
      dispatchTransaction: (transaction) => {
        this.#view.updateState(this.#view.state.apply(transaction));
        if (transaction.docChanged) onInput?.();
      },
      handlePaste: (view, event) => {
        const text = event.clipboardData.getData("text/plain");
        if (!onPaste?.(text)) view.dispatch(view.state.tr.replaceSelection(new Slice(paragraphsOf(text), 1, 1)));
        return true;
      },
    });
  }

  get text() {
    return this.#view.state.doc.content.content.map((paragraph) => paragraph.textContent).join("\n");
  }

  set text(text) {
    const doc = schema.node("doc", null, paragraphsOf(text));
    const { plugins } = this.#view.state;
    this.#view.updateState(EditorState.create({ doc, plugins, selection: Selection.atEnd(doc) }));
  }

  /** A ref callback that puts the editor into an element. */
  mount = (element) => {
    if (!element) return;
    element.append(this.#view.dom);
    this.#view.focus();
  };

  destroy() {
    this.#view.destroy();
  }
}
