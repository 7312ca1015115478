// Diagnostics and their quick fixes: underlined in the text, and one at a time in the bar below it.

import { setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { byId, create, messageParts, setText } from "../../../board/dom";
import type { Action, Diagnostic } from "../core/protocol";
import { askNow } from "./core";
import { applyEdits, cursor, reveal, view } from "./editor";
import { current, files } from "./files";
import { toOffset, toSpan } from "./positions";

/** Worst first, with the text that they are about. */
let shown: { doc?: Text; all: Diagnostic[] } = { all: [] };
let inBar: Diagnostic | undefined;

export const problemKeys = keymap.of([
  { key: "F8", run: goToNext },
  { key: "Mod-.", run: () => (byId("fixes").querySelector("button")?.focus(), true) },
]);

export async function renewProblems(): Promise<void> {
  const { doc } = view.state;
  const all = await askNow("diagnostics", { uri: current() });
  const isKnown = shown.doc === doc && JSON.stringify(all) === JSON.stringify(shown.all);
  if (!all || view.state.doc !== doc || isKnown) return;
  shown = { doc, all };
  const marks = all.map((problem) => ({
    ...toSpan(doc, problem.range),
    severity: problem.severity,
    message: problem.message,
    renderMessage: () => tooltip(problem),
  }));
  view.dispatch(setDiagnostics(view.state, marks));
  drawBar();
}

/** Shows the problem on the cursor's line, or else the worst. */
export function drawBar(preferred = inBar): void {
  if (shown.doc !== view.state.doc) return;
  const { all } = shown;
  const onLine = all.filter(({ range }) => range.start.line === cursor().line);
  const problem = onLine.find((each) => each === preferred) ?? onLine[0] ?? all[0];
  if (problem && problem === inBar) return;
  inBar = problem;
  const [line, next] = [byId("problem"), byId("next-problem")];
  line.className = problem?.severity ?? "";
  line.replaceChildren(...(problem ? described(problem) : ["No problems"]));
  setText(
    next,
    problem ? `Line ${problem.range.start.line + 1} · ${all.indexOf(problem) + 1} of ${all.length} ›` : "",
  );
  next.onclick = goToNext;
  if (!problem) byId("fixes").replaceChildren();
  else
    void fixButtons(problem).then(
      (buttons) => problem === inBar && byId("fixes").replaceChildren(...buttons),
    );
}

/** Goes to the problem in the bar, or from there to the next. */
function goToNext(): boolean {
  const { all } = shown;
  if (!inBar) return false;
  const isThere = view.state.selection.main.head === toOffset(view.state.doc, inBar.range.start);
  const next = all[(all.indexOf(inBar) + (isThere ? 1 : 0)) % all.length] ?? inBar;
  reveal(next.range.start);
  drawBar(next);
  view.focus();
  return true;
}

function described({ message, code }: Diagnostic): (HTMLElement | string)[] {
  return [...messageParts(message), " ", create("span", "remark", code ?? "")];
}

function tooltip(problem: Diagnostic): HTMLElement {
  const [element, fixes] = [create("div", ""), create("p", "fixes")];
  element.append(...described(problem), fixes);
  void fixButtons(problem).then((buttons) => fixes.append(...buttons));
  return element;
}

async function fixButtons({ range, code }: Diagnostic): Promise<HTMLElement[]> {
  const texts = new Map(files);
  const actions = await askNow("actions", { uri: current(), ...range });
  const isFor = (action: Action) =>
    action.code === code && JSON.stringify(action.range) === JSON.stringify(range);
  return (actions ?? []).filter(isFor).map(({ title, uri, edits }) => {
    const button = create("button", "");
    button.append(...messageParts(title));
    button.onclick = () => {
      if (files.get(uri) === texts.get(uri)) applyEdits(uri, edits);
      view.focus();
    };
    return button;
  });
}
