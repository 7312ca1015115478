// Draws the game, and the list of levels.

import { byId, create, setList, setText } from "../../../board/dom";
import { drawPicture } from "../../../board/picture";
import { aim } from "./camera";
import type { Game } from "./game";

export function countMoves({ length }: string): string {
  return `${length} ${length === 1 ? "move" : "moves"}`;
}

/** `hint` is for this position alone. */
export function draw(game: Game, hint: string | undefined): void {
  const { frame, level, pack } = game;
  setText(byId("title"), level.name);
  const place = `${pack.levels.indexOf(level) + 1} of ${pack.levels.length}`;
  setText(byId("place"), [pack.title, place, countMoves(game.moves)].join(" · "));
  if (!frame) return;
  drawPicture(frame.svg ?? "");
  aim(frame.you[0]);
  const inForce = new Set(frame.rules.filter(({ cancelled }) => !cancelled).map(({ text }) => text));
  const rules = [...inForce].map((text) => ({ text, isNew: frame.gained.includes(text) }));
  setList(byId("rules"), rules, ({ text, isNew }) => create("li", isNew ? "new" : "", text));
  byId("undo").toggleAttribute("disabled", !game.canUndo);
  for (const id of ["restart", "copy"]) byId(id).toggleAttribute("disabled", game.moves === "");

  const isLast = game.nextLevel() === undefined;
  const end = game.isWon ? (isLast ? " That was the last one: well played!" : "") : " Undo, or restart.";
  const caption = hint ?? (frame.outcome === "playing" ? "" : frame.caption + end);
  Object.assign(byId("banner"), { hidden: caption === "", className: game.isWon ? "won" : "" });
  setText(byId("caption"), caption);
  byId("next").hidden = !game.isWon;
  setText(byId("next"), isLast ? "See all levels" : "Next level");
}

export function showLevels(game: Game): void {
  const { title, levels } = game.pack;
  const won = levels.filter((level) => game.best(level) !== undefined).length;
  setText(byId("pack-title"), title);
  setText(
    byId("score"),
    won === levels.length ? "You have won every level." : `${won} of ${levels.length} won`,
  );
  const entries = levels.map((level, index) => {
    const [button, best] = [create("button", "quiet"), game.best(level)];
    const mark = create("span", "best", best === undefined ? "" : `✓ ${countMoves(best)}`);
    button.append(create("span", "remark", `${index + 1}`), create("span", "", level.name), mark);
    const isCurrent = level === game.level;
    return Object.assign(button, { value: `${index}`, ariaCurrent: `${isCurrent}`, autofocus: isCurrent });
  });
  byId("level-list").replaceChildren(...entries);
  byId("levels", HTMLDialogElement).showModal();
}
