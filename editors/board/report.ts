// The level's shortcuts and its review.

import type { Board, ReportLine, ReportSection, Review } from "./protocol";
import { byId, create, setList, setText } from "./dom";
import { call } from "./host";
import { link, row, watchLink } from "./lists";
import { accept } from "./playing";
import { act, currentLevel } from "./session";
import { stage } from "./stage";
import { state } from "./state";

let shown: Review["state"] | undefined;

/** Starts a review, or else stops or closes the one that there is. */
export async function toggleReview(): Promise<void> {
  const [level, review] = [currentLevel(), state.board?.review];
  if (state.board?.whyUnplayable) throw new Error(state.board.whyUnplayable);
  if (review) {
    await (review.state === "running" ? call("stopSearch", null) : call("closeReview", level));
    return;
  }
  // The board must not wait for it, so only a refusal gets a turn.
  const running = call("review", level);
  running.catch(() => act(() => running));
}

export function drawReport({ shortcuts, review }: Board): void {
  // What was found is about the last board that could be read.
  const isCurrent = state.reason === undefined;
  const done = isCurrent && review?.state === "done" ? review : undefined;
  const report = byId("report");
  setList(byId("shortcuts"), isCurrent ? shortcuts : [], line);
  setList(byId("sections"), done?.sections ?? [], section);
  report.hidden = !isCurrent || !review;
  const isPlayed = state.game?.replay === null;
  if (isPlayed && !report.classList.contains("last")) report.parentElement?.scrollTo(0, 0);
  report.classList.toggle("last", isPlayed);
  byId("reviewing").hidden = review?.state !== "running";
  if (review?.state === "running") {
    setText(
      byId("reviewing"),
      `Looking for other ways and spare things, for up to ${review.seconds} seconds…`,
    );
    report.style.setProperty("--time", `${review.seconds}s`);
  }
  setText(byId("endReview"), done ? "Close" : "Stop");
  byId("endReview").onclick = () => {
    stage.focus();
    act(toggleReview);
  };
  if (review && review.state !== shown && !state.game) report.scrollIntoView({ block: "nearest" });
  shown = review?.state;
  fade(state.game ? [] : (done?.spare ?? []));
}

function fade(ids: number[]): void {
  const spare = new Set(ids.map(String));
  for (const thing of stage.querySelectorAll<SVGElement>(ids.length > 0 ? ".tile > .thing" : ".spare"))
    thing.classList.toggle("spare", spare.has(thing.dataset.object ?? ""));
}

function section({ heading, lines }: ReportSection): HTMLElement {
  const [part, list] = [create("div", ""), create("ul", "")];
  list.append(...lines.map(line));
  part.append(create("h3", "", heading), list);
  return part;
}

function line({ text, replay, cells }: ReportLine): HTMLElement {
  const message = create("span", "message", text);
  if (replay) message.append(" ", watchLink(replay, "Watch"));
  if (replay?.canAccept)
    message.append(
      link("Accept", `Accept into expect: ${replay.title}`, () => act(() => accept(replay.moves))),
    );
  return row({ cells, range: null }, [message]);
}
