// Hints, in a pack that was exported with them. One may take a search, so it has a worker of its own.

import { messageOf } from "../../../board/errors";
import { Core, Stopped } from "../core/client";
import type { Game } from "./game";
import type { Level } from "./pack";

const uri = "level.json";

export class Hints {
  private last: { level: Level; moves: string; text: string; worker: Core } | undefined;
  /** The win that the hints of a level lead along. */
  private readonly routes = new Map<Level, string>();

  constructor(
    private readonly game: Game,
    private readonly onHint: () => void,
  ) {}

  /** The hint for the position on show. A move ends it. */
  current(): string | undefined {
    if (this.last?.level === this.game.level && this.last.moves === this.game.moves) return this.last.text;
    this.last?.worker.end();
    this.last = undefined;
    return undefined;
  }

  ask(): void {
    const { level, moves, isWon } = this.game;
    if (isWon || this.current() !== undefined) return;
    const worker = new Core(new Map([[uri, { text: level.text }]]));
    const hint = (this.last = { level, moves, text: "Thinking…", worker });
    const known = [this.routes.get(level), level.solution].find((route) => route?.startsWith(moves)) ?? "";
    void worker
      .ask("babalint/hint", { uri, moves, known })
      .then(({ text, win }) => {
        hint.text = text;
        if (win) this.routes.set(level, win);
      })
      .catch((error: unknown) => (hint.text = error instanceof Stopped ? "" : messageOf(error)))
      .finally(() => {
        worker.end();
        this.onHint();
      });
  }
}
