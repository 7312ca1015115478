// Inlay hints: each sentence beside its verb.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { create } from "../../../board/dom";
import { askNow } from "./core";
import { view } from "./editor";
import { current } from "./files";
import { toOffset, toPosition } from "./positions";

/** The line numbers and a scroll bar, in characters. */
const MARGINS = 5;

class Hint extends WidgetType {
  constructor(
    private readonly label: string,
    private readonly tooltip: string,
  ) {
    super();
  }

  override eq(other: Hint): boolean {
    return other.label === this.label && other.tooltip === this.tooltip;
  }

  toDOM(): HTMLElement {
    return Object.assign(create("span", "hint", this.label), { title: this.tooltip });
  }
}

const replace = StateEffect.define<DecorationSet>();

export const hints = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, { changes, effects }) =>
    effects.find((effect) => effect.is(replace))?.value ?? shown.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export async function renewHints(): Promise<void> {
  const { state, viewport } = view;
  const [start, end] = [toPosition(state.doc, viewport.from), toPosition(state.doc, viewport.to)];
  const columns = Math.max(0, Math.floor(view.dom.clientWidth / view.defaultCharacterWidth) - MARGINS);
  const found = await askNow("hints", { uri: current(), start, end, columns });
  if (!found || view.state.doc !== state.doc) return;
  const widgets = found.map(({ position, label, tooltip }) =>
    Decoration.widget({ widget: new Hint(label, tooltip), side: 1 }).range(toOffset(state.doc, position)),
  );
  view.dispatch({ effects: replace.of(Decoration.set(widgets, true)) });
}
