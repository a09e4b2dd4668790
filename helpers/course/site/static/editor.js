// A CodeMirror editor for one answer.
import * as cm from "./codemirror/codemirror.js";

const UNTIL_A_KEY_IS_PRESSED = 24 * 60 * 60 * 1000;
let count = 0;

// Each line's indentation, with which pages.css keeps the rest of a wrapped line beneath its start.
const indents = cm.EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, k) => doc.line(k + 1));
  const style = (text) => `--indent: ${text.search(/[^ ]|$/)}ch`;
  return cm.Decoration.set(
    lines.map(({ text, from }) => cm.Decoration.line({ attributes: { style: style(text) } }).range(from)),
  );
});

export function createEditor(parent, { name, text, onChange, onRun }) {
  const keys = document.createElement("p");
  keys.className = "keys";
  keys.id = `editor-keys-${++count}`;
  keys.textContent = "Shift+Enter checks. Tab indents; to leave, press Esc and then Tab.";
  const run = () => {
    onRun();
    return true;
  };

  const view = new cm.EditorView({
    doc: text,
    extensions: [
      cm.pythonLanguage,
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.lineNumbers(),
      cm.EditorView.lineWrapping,
      indents,
      cm.history(),
      cm.keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }]),
      cm.keymap.of([cm.indentWithTab, ...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.EditorView.contentAttributes.of({
        "aria-label": `Your answer to ${name}`,
        "aria-describedby": keys.id,
        tabindex: 0,
      }),
      cm.EditorView.updateListener.of((update) => {
        if (update.docChanged) onChange(update.state.doc.toString());
      }),
      // Someone who is tabbing down the page passes through, and indents nothing.
      cm.EditorView.domEventObservers({
        focus: () => view.setTabFocusMode(UNTIL_A_KEY_IS_PRESSED),
        click: () => view.setTabFocusMode(false),
      }),
    ],
  });
  // Sphinx does not know this for a text field, and would jump to its search box at every "/".
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  parent.replaceChildren(view.dom, keys);

  return {
    show(text) {
      const { doc } = view.state;
      if (text !== doc.toString()) view.dispatch({ changes: { from: 0, to: doc.length, insert: text } });
    },
    // The cursor goes over the dots that wait to be replaced, if there are any.
    focus() {
      const dots = view.state.doc.toString().indexOf("...");
      if (dots >= 0) view.dispatch({ selection: { anchor: dots, head: dots + 3 } });
      view.focus();
    },
  };
}
