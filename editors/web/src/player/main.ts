// Plays an exported pack. It shares the board's picture, and asks the core for every move.

import { byId, setMessage } from "../../../board/dom";
import { stage } from "../../../board/stage";
import { messageOf } from "../../../board/errors";
import { drawIcon, ICONS } from "../../../board/icons";
import { slideBetween } from "../../../board/sliding";
import { copy, report } from "../notice";
import { onThemeChange } from "../theme";
import { hasSmallTiles, onResize, toggleWhole } from "./camera";
import { Game } from "./game";
import { Hints } from "./hints";
import { listen } from "./input";
import { lastLevel, type Level, type Pack, progress, readPack } from "./pack";
import { draw, showLevels } from "./view";

function start(pack: Pack): void {
  const game = new Game(pack);
  const redraw = () => draw(game, hints.current());
  const redrawSoon = () => act(() => undefined);
  const hints = new Hints(game, redrawSoon);
  let [queue, waiting] = [Promise.resolve(), 0];

  /** Each action meets the board that the one before it left, however fast the keys come. */
  function act(action: () => unknown): void {
    stage.ariaBusy = `${++waiting > 0}`;
    queue = queue
      .then(async () => {
        const { frame, level } = game;
        await action();
        slideBetween(level === game.level ? frame : undefined, game.frame, redraw);
        // The size of a tile is known only once the level is drawn.
        if (game.smallTiles === hasSmallTiles()) return;
        game.smallTiles = hasSmallTiles();
        await game.play(game.moves);
        redraw();
      })
      .catch(report)
      .finally(() => (stage.ariaBusy = `${--waiting > 0}`));
  }

  /** One line for each level, which `babalint play --moves` can replay. */
  function line(level: Level, moves: string | undefined, isWon: boolean): string[] {
    return moves ? [`${level.name} (${isWon ? "won" : "not won"}): ${moves}`] : [];
  }

  function copyAll(): Promise<void> {
    const lines = (level: Level) => [
      ...line(level, game.best(level), true),
      ...line(level, progress(level, "moves"), false),
    ];
    return copy([pack.title, ...pack.levels.flatMap(lines)].join("\n"), "Copied your moves on every level.");
  }

  async function goOn(): Promise<void> {
    if (!game.isWon) return;
    const next = game.nextLevel();
    if (next) await game.enter(next);
    else showLevels(game);
  }

  const actions: Record<string, () => unknown> = {
    undo: () => game.undo(),
    restart: () => game.restart(),
    hint: () => pack.hasHints && hints.ask(),
    copy: () => game.moves && copy(line(game.level, game.moves, game.isWon).join(), "Copied your moves."),
    list: () => showLevels(game),
    next: goOn,
    zoom: toggleWhole,
    "copy-all": copyAll,
  };
  const press = (id: string) => act(() => actions[id]?.());
  for (const id of Object.keys(actions)) {
    byId(id).onclick = () => {
      // Space must go on meaning a wait.
      stage.focus();
      press(id);
    };
  }
  listen((letter) => act(() => game.move(letter)), press);
  byId("level-list").onclick = ({ target }) => {
    const level = pack.levels[Number(target instanceof Element && target.closest("button")?.value)];
    if (level) act(() => game.enter(level));
  };
  onThemeChange(() => act(() => game.play(game.moves)));

  document.title = pack.title;
  byId("hint").hidden = !pack.hasHints;
  stage.focus();
  act(() => game.enter(lastLevel(pack)));
  onResize(redrawSoon);
}

byId("list").append(drawIcon(ICONS.list));
byId("zoom").append(drawIcon(ICONS.fit));
for (const button of byId("pad").querySelectorAll("[aria-label]")) button.append(drawIcon(ICONS.on));
readPack().then(start, (error: unknown) => {
  for (const part of document.querySelectorAll<HTMLElement>("header, footer, #next")) part.hidden = true;
  byId("banner").hidden = false;
  setMessage(byId("caption"), messageOf(error));
});
