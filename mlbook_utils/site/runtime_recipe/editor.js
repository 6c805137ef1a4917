// CodeMirror, set up for a beginner's Python. The build bundles this file.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const fromOutside = Annotation.define();
const blame = StateEffect.define();
const blamedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const line = change.effects.find((effect) => effect.is(blame))?.value;
    if (line === undefined) return change.docChanged ? Decoration.none : marks;
    if (!line || line > change.state.doc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "crashed" }).range(change.state.doc.line(line).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

// Replaces a textarea, and gives the same controls that the page has for one.
window.mlbook.codeMirror = (textarea, onEdit) => {
  // Tab indents only once the reader is editing, so tabbing through the page never sticks.
  let editing = document.activeElement === textarea;
  const whileEditing = (command) => (view) => editing && command(view);
  const view = new EditorView({
    doc: textarea.value,
    selection: { anchor: textarea.selectionStart, head: textarea.selectionEnd },
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      EditorState.tabSize.of(4),
      [lineNumbers(), EditorView.lineWrapping, history(), indentOnInput(), bracketMatching(), blamedLine],
      keymap.of([
        { key: "Tab", run: whileEditing(indentMore), shift: whileEditing(indentLess) },
        { key: "Escape", run: () => (editing = false) },
        ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), // That one checks.
        ...historyKeymap,
      ]),
      EditorView.domEventObservers({
        pointerdown: () => (editing = true),
        blur: () => (editing = false),
      }),
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (transactions.some((change) => change.annotation(fromOutside))) return;
        if (transactions.some((change) => change.isUserEvent("select")) || docChanged) editing = view.hasFocus;
        if (docChanged) onEdit();
      }),
      EditorView.contentAttributes.of({
        "aria-label": textarea.ariaLabel,
        "aria-describedby": textarea.getAttribute("aria-describedby"),
        tabindex: "0",
      }),
    ],
  });
  const hadFocus = editing;
  textarea.replaceWith(view.dom);
  if (hadFocus) view.focus();
  return {
    read: () => view.state.doc.toString(),
    write: (code) =>
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: code },
        annotations: [fromOutside.of(true), isolateHistory.of("full")],
      }),
    undo: () => undo(view),
    indent: () => (indentMore(view), view.focus()),
    blame: (line) => view.dispatch({ effects: blame.of(line) }),
  };
};
