// The verdict, the rules, the findings and what can form, beside the board.

import type { Board, Finding, Located, Replay, Rule } from "./protocol";
import { byId, create, messageParts, setList, setText } from "./dom";
import { stage } from "./stage";
import { edit } from "./editing";
import { call } from "./host";
import { frames, show } from "./overlay";
import { scrollTo } from "./picture";
import { start } from "./playing";
import { reveal } from "./selecting";
import { act } from "./session";
import { choose, state } from "./state";

const SEVERITY_SIGNS = { error: "✕", warning: "▲", info: "●" };

export function drawLists({ level, rules, canForm, findings, verdict, replays }: Board): void {
  const frame = state.game;
  const marked = (frame?.rules ?? rules).map((rule) => ({
    ...rule,
    isNew: frame?.gained.includes(rule.text) ?? false,
  }));
  setList(byId("rules"), marked, (rule) => row(rule, ruleParts(rule)));
  // Findings, and what can form, are about the level as it starts.
  setList(byId("findings"), frame ? [] : findings, (finding) => row(finding, findingParts(finding)));
  const possible = canForm?.rules.map((text) => ({ text, kind: "possible" })) ?? [];
  if (canForm?.note) possible.push({ text: canForm.note, kind: "remark" });
  setList(byId("possible"), frame ? [] : possible, ({ text, kind }) =>
    row({ cells: [], range: null }, [create("span", kind, text)]),
  );
  // Shortcuts and ways have lines of their own.
  const wins = replays.filter(({ kind }) => kind !== "shortcut" && kind !== "way");
  setList(byId("replays"), wins, (replay) => watchLink(replay));
  byId("stopSearch").hidden = !verdict?.isSearching;
  byId("stopSearch").onclick = () => {
    stage.focus();
    act(() => call("stopSearch", null));
  };
  setText(byId("verdict"), verdict?.text ?? "");
  byId("verdict").className = verdict?.tone ?? "";
  const solve = byId("solve");
  setText(solve, verdict?.short ?? "");
  solve.hidden = !verdict?.offer;
  solve.ariaLabel = solve.title = verdict?.offer ?? "Search";
  // A search may take a minute, and the board must not wait for it.
  solve.onclick = () => {
    stage.focus();
    const search = call("search", level);
    const store = async () => {
      const win = await search;
      if (win) await edit({ type: "store", moves: win.moves }, win.level);
    };
    void Promise.allSettled([search]).then(() => act(store));
  };
}

/** A button that looks like a link, and leaves the keys to the board. */
export function link(text: string, label: string, onClick: () => void): HTMLElement {
  const onclick = () => {
    stage.focus();
    onClick();
  };
  return Object.assign(create("button", "link", text), { ariaLabel: label, title: label, onclick });
}

export function watchLink(replay: Replay, text = replay.title): HTMLElement {
  return link(text, `Step through: ${replay.title}`, () => act(() => start(replay)));
}

function ruleParts({ arrow, text, cancelled, permanent, isNew }: Rule & { isNew: boolean }): HTMLElement[] {
  const parts = [create("span", "sign", arrow ?? "·"), create(cancelled ? "s" : "span", "rule", text)];
  const remark = cancelled ? "cancelled" : permanent ? "permanent" : isNew ? "new" : undefined;
  return remark ? [...parts, create("span", "aside", remark)] : parts;
}

function findingParts({ severity, message, code }: Finding): HTMLElement[] {
  const sign = create("span", `sign ${severity}`, SEVERITY_SIGNS[severity]);
  sign.ariaLabel = sign.title = severity;
  const text = create("span", "message");
  text.append(...messageParts(message), " ", create("span", "aside", code));
  return [sign, text];
}

export function row({ cells, range }: Located, parts: HTMLElement[]): HTMLElement {
  const leadsSomewhere = range !== null || cells.length > 0;
  const content = create(leadsSomewhere ? "button" : "div", "row");
  content.append(...parts);
  if (leadsSomewhere) {
    content.onclick = () =>
      act(async () => {
        if (cells[0] && !state.game) choose(cells[0]);
        scrollTo(cells);
        await reveal(range);
      });
  }
  content.onpointerenter = content.onfocus = () => show("lit", frames(cells));
  content.onpointerleave = content.onblur = () => show("lit", []);
  const item = create("li", "");
  item.append(content);
  return item;
}
