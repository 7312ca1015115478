// Each search runs in a worker of its own, since ending the worker is the only way to stop one.

import { byId } from "../../../board/dom";
import type { FoundWin, Place } from "../../../board/protocol";
import { Core, Stopped } from "../core/client";
import type { Method, Params, Result } from "../core/protocol";
import { notify, report } from "../notice";
import { core } from "./core";
import { files } from "./files";

/** No search starts while the author is typing. */
const QUIET_MS = 200;

export class Searches {
  /** The search that follows an edit. */
  private short: { id: string; worker: Core; hasFailed?: boolean } | undefined;
  /** The search that the author has asked for. There is one at a time, which bounds their memory. */
  private asked: Core | undefined;
  /** What that search is about, if it is one for a win. */
  private long: { place: Place; id: string } | undefined;

  constructor(private readonly onVerdict: () => void) {
    byId("stop-search").onclick = () => this.asked?.end();
  }

  /** Searches the level on show if it needs that, and stops the searches of levels that have changed. */
  async follow(place: Place): Promise<void> {
    const puzzleAt = (at: Place) => core.ask("puzzle", at).catch(() => undefined);
    const [puzzle, { long, asked }] = [await puzzleAt(place), this];
    if (long && (await puzzleAt(long.place))?.id !== long.id) asked?.end();
    if (puzzle?.id !== this.short?.id) {
      this.short?.worker.end();
      this.short = undefined;
      if (puzzle?.wantsSearch) void this.searchBriefly(place, puzzle.id);
    }
    await this.record(place.uri);
  }

  /** Ends when the search does. Without a win to store, the result is shown as a notice. */
  async solve(place: Place): Promise<FoundWin | null> {
    const { id, win } = await core.ask("puzzle", place);
    if (win) return win;
    const search = this.run("search", { ...place, effort: "long" });
    const long = (this.long = { place, id });
    this.onVerdict();
    try {
      const { found, report } = await search;
      await this.record(place.uri, found);
      const now = await core.ask("puzzle", place);
      if (!now.win) notify(report.replace(/^./, (first) => first.toUpperCase()) + ".");
      return now.win;
    } catch (error) {
      if (error instanceof Stopped) return null;
      throw error;
    } finally {
      if (this.long === long) this.long = undefined;
      this.onVerdict();
    }
  }

  /** Any request that searches. It takes the place of the last one, which fails as `Stopped`. */
  async run<Name extends Method>(method: Name, params: Params<Name>): Promise<Result<Name>> {
    this.asked?.end();
    const worker = (this.asked = new Core(new Map(files)));
    byId("searching").hidden = false;
    try {
      return await worker.ask(method, params);
    } finally {
      worker.end();
      if (this.asked === worker) byId("searching").hidden = true;
    }
  }

  private async searchBriefly(place: Place, id: string): Promise<void> {
    const short: typeof this.short = (this.short = { id, worker: new Core(new Map(files)) });
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
    try {
      const { found } = await short.worker.ask("search", { ...place, effort: "short" });
      await this.record(place.uri, found);
      if (this.short === short) this.short = undefined;
    } catch (error) {
      if (error instanceof Stopped) return;
      short.hasFailed = true;
      report(error);
    }
    short.worker.end();
    this.onVerdict();
  }

  private async record(uri: string, found?: string): Promise<void> {
    const isRunning = !this.short?.hasFailed;
    if (files.has(uri)) await core.ask("record", { uri, found, isRunning, longSearch: this.long?.id });
  }
}
