// One file's board, in a frame. It is the page that VS Code shows, and this answers its calls as the extension does.

import { redo, undo } from "@codemirror/commands";
import { byId } from "../../../board/dom";
import { messageOf } from "../../../board/errors";
import type { Calls, FromPage, News, ToPage } from "../../../board/messages";
import type { Place, Thing } from "../../../board/protocol";
import { Core } from "../core/client";
import { theme } from "../theme";
import { core } from "./core";
import { pickLevel } from "./dialogs";
import { applyEdits, cursor, reveal, view } from "./editor";
import { download } from "./exchange";
import { files, textOf, write } from "./files";
import type { Searches } from "./searches";

let copiedThings: Thing[] = [];
/** Advice has workers of its own, so that no move waits for it. That of a hint is ended to stop it. */
const lookout = new Core(files);
let hinter: Core | undefined;

export class BoardHost implements Calls {
  readonly frame = Object.assign(document.createElement("iframe"), { title: "The board" });
  /** The level on show. */
  level = 0;

  constructor(
    readonly uri: string,
    private readonly searches: Searches,
  ) {
    this.frame.srcdoc = BOARD_PAGE.replace('data-file=""', () => `data-file="${encodeURIComponent(uri)}"`);
    byId("board").replaceChildren(this.frame);
  }

  tell(news: News): void {
    this.post(news);
  }

  async answer({ id, name, argument }: FromPage): Promise<void> {
    try {
      this.post({ type: "reply", id, result: await this[name](argument as never) });
    } catch (error) {
      this.post({ type: "refusal", id, reason: messageOf(error) });
    }
  }

  board: Calls["board"] = async ({ level, ...look }) => {
    const place = this.place(level);
    await this.searches.follow(place);
    const board = await core.ask("babalint/board", { ...place, ...look, theme: theme() });
    if ("level" in board) this.level = board.level;
    return board;
  };

  play: Calls["play"] = (asked) => core.ask("babalint/play", { uri: this.uri, ...asked, theme: theme() });
  offers: Calls["offers"] = (asked) =>
    core.ask("babalint/offers", { uri: this.uri, ...asked, theme: theme() });
  select: Calls["select"] = (asked) => core.ask("babalint/select", { uri: this.uri, ...asked });
  reach: Calls["reach"] = (asked) => core.ask("babalint/reach", { uri: this.uri, ...asked });
  search: Calls["search"] = (level) => this.searches.solve(this.place(level));
  review: Calls["review"] = (level) => this.searches.review(this.place(level));
  closeReview: Calls["closeReview"] = (level) => this.searches.closeReview(this.place(level));
  stopSearch: Calls["stopSearch"] = () => {
    this.searches.stop();
    return Promise.resolve();
  };

  outlook: Calls["outlook"] = (asked) => lookout.ask("babalint/outlook", { uri: this.uri, ...asked });

  hint: Calls["hint"] = async (asked) => {
    hinter?.end();
    if (!asked) return null;
    const worker = (hinter = new Core(new Map(files)));
    return worker.ask("babalint/hint", { uri: this.uri, ...asked }).finally(() => worker.end());
  };

  edit: Calls["edit"] = async (asked) => {
    const before = new Map(files);
    const edited = await core.ask("babalint/edit", { uri: this.uri, version: null, ...asked });
    const edits = [{ uri: this.uri, edits: edited.edits }, ...(edited.config ? [edited.config] : [])];
    if (edits.some(({ uri }) => files.get(uri) !== before.get(uri)))
      throw new Error("The text has changed, so that edit was not made.");
    for (const each of edits) applyEdits(each.uri, each.edits);
    return edited;
  };

  pickLevel: Calls["pickLevel"] = async () => pickLevel(await core.ask("babalint/levels", { uri: this.uri }));

  fill: Calls["fill"] = (text) => {
    if (textOf(this.uri).trim() === "") write(this.uri, text);
    return Promise.resolve();
  };

  travel: Calls["travel"] = (direction) => {
    (direction === "undo" ? undo : redo)(view);
    return Promise.resolve();
  };

  save: Calls["save"] = () => {
    download(this.uri, textOf(this.uri));
    return Promise.resolve();
  };

  reveal: Calls["reveal"] = ({ start }) => reveal(start);
  clipboard: Calls["clipboard"] = (copied) => (copiedThings = copied ?? copiedThings);

  private place(level: number | undefined): Place {
    return { uri: this.uri, level, position: level === undefined ? cursor() : undefined };
  }

  private post(message: ToPage): void {
    this.frame.contentWindow?.postMessage(message, "*");
  }
}
