// Hints, and the word that no win is left. Both search, so no key waits for them.

import type { DeadEnd } from "./protocol";
import { byId, setText } from "./dom";
import { messageOf } from "./errors";
import { call } from "./host";
import { currentLevel } from "./session";
import { state } from "./state";

const SEARCHING = "Looking for a hint… You can play on.";

let hint: { position: string; text: string } | undefined;
/** The win that the last hint led along. */
let route = "";
let deadEnd: DeadEnd | null = null;
/** The position that was last looked at for a dead end. */
const looked = { position: "", isBusy: false };

/** Names the puzzle and the moves on show. Empty while there is no game to advise on. */
function position(): string {
  const { board, game, reason } = state;
  const isLive = reason === undefined && board?.whyUnplayable === null && game?.isOver === false;
  return isLive ? `${board.puzzle} ${game.moves}` : "";
}

function deadEndText(): string | undefined {
  return deadEnd && position().startsWith(`${deadEnd.puzzle} ${deadEnd.moves}`) ? deadEnd.text : undefined;
}

export function askForHint(): void {
  if (position() === "" || hint?.position === position()) return;
  const [level, moves] = [currentLevel(), state.game?.moves ?? ""];
  const asked = (hint = { position: position(), text: SEARCHING });
  void call("hint", { level, moves, known: route })
    .then((answer) => {
      route = answer && answer.win !== "" ? answer.win : route;
      if (answer && `${answer.puzzle} ${moves}` === asked.position) asked.text = answer.text;
      else if (hint === asked) hint = undefined;
    })
    .catch((error: unknown) => (asked.text = messageOf(error)))
    .finally(drawAdvice);
}

export function drawAdvice(): void {
  if (hint && hint.position !== position()) {
    if (hint.text === SEARCHING) void call("hint", null);
    hint = undefined;
  }
  const text = hint?.text ?? deadEndText() ?? "";
  setText(byId("advice"), text);
  byId("advice").className = deadEndText() === undefined ? "" : "warning";
  // It takes the place of a caption that only counts the moves, so that the board stands still.
  byId("caption").hidden = text !== "" && state.game?.outcome === "playing" && !state.game.replay;
  if (deadEndText() === undefined) void lookForDeadEnd();
}

/** Of the positions that pass during one look, only the last gets another. */
async function lookForDeadEnd(): Promise<void> {
  const { board, game } = state;
  if (!board || !game || looked.isBusy || [looked.position, ""].includes(position())) return;
  Object.assign(looked, { position: position(), isBusy: true });
  // A refusal means that the text has changed, and then a new board is on its way.
  deadEnd = (await call("outlook", { level: board.level, moves: game.moves }).catch(() => null)) ?? deadEnd;
  looked.isBusy = false;
  drawAdvice();
}
