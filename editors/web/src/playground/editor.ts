// The text of the file on show, in CodeMirror. Each file keeps its own cursor and history.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type TransactionSpec } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { byId } from "../../../board/dom";
import type { Position, TextEdit } from "../../../board/protocol";
import { current, files, onChange, textOf, write } from "./files";
import { toChanges, toOffset, toPosition } from "./positions";

const COLOURS = HighlightStyle.define([
  { tag: [tags.propertyName, tags.punctuation], class: "key" },
  { tag: tags.string, class: "string" },
  { tag: [tags.number, tags.bool, tags.null], class: "number" },
]);

export const view = new EditorView({ parent: byId("editor") });
/** Of the files that are not on show. */
const states = new Map<string, EditorState>();
let features: Extension = [];
let shown: string | undefined;

export function startEditor(extensions: Extension): void {
  features = extensions;
  onChange(followFiles);
}

/** One undoable step, in any file. A file that is not there starts empty. */
export function applyEdits(name: string, edits: TextEdit[]): void {
  if (edits.length === 0) return;
  const state = stateOf(name);
  const step: TransactionSpec = {
    changes: toChanges(state.doc, edits),
    annotations: isolateHistory.of("full"),
  };
  if (name === shown) {
    view.dispatch(step);
    return;
  }
  const edited = state.update(step).state;
  states.set(name, edited);
  write(name, edited.doc.toString());
}

export function cursor(): Position {
  return toPosition(view.state.doc, view.state.selection.main.head);
}

export function reveal(position: Position): void {
  view.dispatch({ selection: { anchor: toOffset(view.state.doc, position) }, scrollIntoView: true });
}

function stateOf(name: string): EditorState {
  const known = name === shown ? view.state : states.get(name);
  // Another tab may have changed the file.
  if (known?.doc.toString() === textOf(name)) return known;
  return EditorState.create({
    doc: textOf(name),
    extensions: [
      /\.json$/i.test(name) ? [json(), syntaxHighlighting(COLOURS)] : [],
      [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), history()],
      // A minified file is one long line.
      /.{400}/.test(textOf(name).slice(0, 2000)) ? EditorView.lineWrapping : [],
      features,
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": name }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) write(name, state.doc.toString());
      }),
    ],
  });
}

function followFiles(): void {
  if (shown !== undefined) states.set(shown, view.state);
  for (const name of states.keys()) if (!files.has(name)) states.delete(name);
  const state = stateOf(current());
  shown = current();
  if (state !== view.state) view.setState(state);
}
