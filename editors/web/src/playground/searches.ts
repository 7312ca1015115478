// Each search runs in a worker of its own, since ending the worker is the only way to stop one.

import { byId } from "../../../board/dom";
import type { FoundWin, Place } from "../../../board/protocol";
import { Core, Stopped } from "../core/client";
import type { Findings, Method, Params, Result } from "../core/protocol";
import { notify, report } from "../notice";
import { core } from "./core";
import { files } from "./files";

/** No search starts while the author is typing. */
const QUIET_MS = 200;

interface LongSearch {
  place: Place;
  id: string;
  isReview: boolean;
}

export class Searches {
  /** The search that follows an edit. */
  private short: { id: string; worker: Core; hasFailed?: boolean } | undefined;
  /** The search that the author has asked for. There is one at a time, which bounds their memory. */
  private asked: Core | undefined;
  /** What that search is about. */
  private long: LongSearch | undefined;

  constructor(private readonly onVerdict: () => void) {
    byId("stop-search").onclick = () => this.stop();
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
    const result = await this.runLong({ place, id, isReview: false }, async () => {
      const result = await this.run("search", { ...place, effort: "long" });
      await this.record(place.uri, { found: result.found });
      return result;
    });
    if (!result) return null;
    const now = await core.ask("puzzle", place);
    if (!now.win) notify(result.report.replace(/^./, (first) => first.toUpperCase()) + ".");
    return now.win;
  }

  async review(place: Place): Promise<void> {
    const { id } = await core.ask("puzzle", place);
    await this.runLong({ place, id, isReview: true }, async () =>
      this.record(place.uri, { reviewed: await this.run("review", place) }),
    );
  }

  async closeReview(place: Place): Promise<void> {
    await this.record(place.uri, { closed: (await core.ask("puzzle", place)).board });
    this.onVerdict();
  }

  stop(): void {
    this.asked?.end();
  }

  /** The board shows it as running meanwhile. There is no result if it is stopped. */
  private async runLong<Found>(long: LongSearch, search: () => Promise<Found>): Promise<Found | undefined> {
    const running = search();
    this.long = long;
    this.onVerdict();
    try {
      return await running;
    } catch (error) {
      if (error instanceof Stopped) return undefined;
      throw error;
    } finally {
      if (this.long === long) this.long = undefined;
      this.onVerdict();
    }
  }

  /** Any request that searches. It takes the place of the last one, which fails as `Stopped`. */
  private async run<Name extends Method>(method: Name, params: Params<Name>): Promise<Result<Name>> {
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
      await this.record(place.uri, { found });
      if (this.short === short) this.short = undefined;
    } catch (error) {
      if (error instanceof Stopped) return;
      short.hasFailed = true;
      report(error);
    }
    short.worker.end();
    this.onVerdict();
  }

  private async record(uri: string, findings: Findings = {}): Promise<void> {
    const isRunning = !this.short?.hasFailed;
    const long = { [this.long?.isReview ? "reviewing" : "longSearch"]: this.long?.id };
    if (files.has(uri)) await core.ask("record", { uri, isRunning, ...findings, ...long });
  }
}
