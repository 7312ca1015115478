// The level in play. A game is only a list of moves, which the core plays.

import type { Frame } from "../../../board/protocol";
import { Core } from "../core/client";
import type { Content } from "../core/protocol";
import { theme } from "../theme";
import { keepLastLevel, keepProgress, type Level, type Pack, progress } from "./pack";

const uri = "level.json";

export class Game {
  level: Level;
  /** None until the first level is drawn. */
  frame: Frame | undefined;
  smallTiles = true;
  private readonly files = new Map<string, Content>();
  private readonly core = new Core(this.files);
  /** What a restart threw away, which an undo brings back. */
  private beforeRestart = "";
  /** The wins of this visit, in case the browser keeps none. */
  private readonly wins = new Map<Level, string>();

  constructor(readonly pack: Pack) {
    this.level = pack.levels[0];
  }

  get moves(): string {
    return this.frame?.moves ?? "";
  }

  get isWon(): boolean {
    return this.frame?.outcome === "won" || this.frame?.outcome === "transformed";
  }

  get canUndo(): boolean {
    return this.moves !== "" || this.beforeRestart !== "";
  }

  best(level: Level): string | undefined {
    return this.wins.get(level) ?? progress(level, "best");
  }

  /** The first level after this one that is not won yet, going round. None once all are. */
  nextLevel(): Level | undefined {
    const { levels } = this.pack;
    const after = levels.indexOf(this.level) + 1;
    return [...levels.slice(after), ...levels.slice(0, after)].find(
      (level) => this.best(level) === undefined,
    );
  }

  /** Goes on from where the player left the level. */
  async enter(level: Level): Promise<void> {
    Object.assign(this, { level, frame: undefined, beforeRestart: "" });
    this.files.set(uri, { text: level.text });
    keepLastLevel(this.pack, level);
    await this.play(progress(level, "moves") ?? "");
  }

  move(letter: string): Promise<void> {
    return this.play(this.moves + letter);
  }

  async undo(): Promise<void> {
    const wasRestarted = this.moves === "";
    await this.play(wasRestarted ? this.beforeRestart : this.moves.slice(0, -1));
    if (wasRestarted) this.beforeRestart = "";
  }

  restart(): Promise<void> {
    this.beforeRestart = this.moves || this.beforeRestart;
    return this.play("");
  }

  async play(moves: string): Promise<void> {
    const { level, smallTiles } = this;
    this.frame = await this.core.ask("babalint/play", { uri, moves, theme: theme(), smallTiles });
    keepProgress(level, "moves", this.isWon ? "" : this.moves);
    if (!this.isWon || this.moves.length >= (this.best(level)?.length ?? Infinity)) return;
    this.wins.set(level, this.moves);
    keepProgress(level, "best", this.moves);
  }
}
