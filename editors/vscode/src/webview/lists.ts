// The rules and findings under the board.

import type { Board, Finding, Located, Range, Rule } from "../protocol";
import { byId, create } from "./dom";
import { markTiles } from "./picture";

const SEVERITY_SIGNS = { error: "✕", warning: "▲", info: "●" };

let listed = "";

export function drawLists({ rules, findings }: Board, reveal: (range: Range) => void): void {
  // Rebuilding equal lists would take the focus from the row that was just pressed.
  const content = JSON.stringify([rules, findings]);
  if (content === listed) return;
  listed = content;
  markTiles("lit", []);
  byId("rules").replaceChildren(...rules.map((rule) => row(rule, ruleParts(rule), reveal)));
  byId("findings").replaceChildren(...findings.map((finding) => row(finding, findingParts(finding), reveal)));
}

function ruleParts({ arrow, text, cancelled }: Rule): HTMLElement[] {
  const parts = [create("span", "sign", arrow ?? "·"), create(cancelled ? "s" : "span", "rule", text)];
  return cancelled ? [...parts, create("span", "aside", "cancelled")] : parts;
}

function findingParts({ severity, message, code }: Finding): HTMLElement[] {
  const sign = create("span", `sign ${severity}`, SEVERITY_SIGNS[severity]);
  sign.ariaLabel = sign.title = severity;
  const text = create("span", "message");
  // Splitting on a group leaves the quoted names at the odd places.
  const pieces = message
    .split(/`([^`]+)`/)
    .map((piece, index) => (index % 2 ? create("code", "", piece) : piece));
  text.append(...pieces, " ", create("span", "aside", code));
  return [sign, text];
}

function row({ cells, range }: Located, parts: HTMLElement[], reveal: (range: Range) => void): HTMLElement {
  const content = create(range ? "button" : "div", "row");
  content.append(...parts);
  if (range) content.onclick = () => reveal(range);
  const tiles = cells.map(([x, y]) => ({ x, y }));
  content.onpointerenter = content.onfocus = () => markTiles("lit", tiles);
  content.onpointerleave = content.onblur = () => markTiles("lit", []);
  const item = create("li", "");
  item.append(content);
  return item;
}
