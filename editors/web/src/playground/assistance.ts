// Hover and completion.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { forEachDiagnostic } from "@codemirror/lint";
import type { EditorState } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { create } from "../../../board/dom";
import { askNow } from "./core";
import { current } from "./files";
import { toChanges, toOffset, toPosition, toSpan } from "./positions";

function hasProblemAt(state: EditorState, offset: number): boolean {
  let isFound = false;
  forEachDiagnostic(state, (_, from, to) => (isFound ||= from <= offset && offset <= to));
  return isFound;
}

const hover = hoverTooltip(
  async (view, offset) => {
    const { doc } = view.state;
    const found = await askNow("hover", { uri: current(), position: toPosition(doc, offset) });
    // A problem has a tooltip of its own, with its fixes.
    if (!found || !view.dom.matches(":hover") || hasProblemAt(view.state, offset)) return null;
    const { from, to } = toSpan(doc, found.range);
    return { pos: from, end: to, create: () => ({ dom: create("pre", "hover", found.text) }) };
  },
  { hoverTime: 600, hideOnChange: true },
);

async function complete({ state: { doc }, pos }: CompletionContext): Promise<CompletionResult | null> {
  const found = await askNow("completions", { uri: current(), position: toPosition(doc, pos) });
  if (!found?.[0]) return null;
  const from = Math.min(pos, toOffset(doc, found[0].edits[0].range.start));
  const typed = doc.sliceString(from, pos).toLowerCase();
  const matching = found.filter(({ filter }) => filter.toLowerCase().startsWith(typed));
  return {
    from,
    // The core has put them in order.
    filter: false,
    options: matching.map(({ label, detail, edits }) => ({
      label,
      detail,
      apply(view) {
        if (view.state.doc !== doc) return;
        const changes = view.state.changes(toChanges(doc, edits));
        const anchor = changes.mapPos(toOffset(doc, edits[0].range.end), 1);
        view.dispatch({ changes, selection: { anchor }, userEvent: "input.complete" });
      },
    })),
  };
}

/** The list opens by itself only within a word, so that Enter at the end of a line stays a new line. */
const source = (context: CompletionContext) =>
  context.explicit || context.matchBefore(/[\w:]$|: ?"$/) ? complete(context) : null;

export const assistance = [hover, autocompletion({ override: [source], icons: false })];
