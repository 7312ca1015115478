// The playground: a level's text beside its board. `files` holds the work, and a worker answers all
// questions about it.

import { EditorView } from "@codemirror/view";
import { byId } from "../../../board/dom";
import type { FromPage } from "../../../board/messages";
import { throttle } from "../../../board/throttle";
import { report } from "../notice";
import { onThemeChange } from "../theme";
import { assistance } from "./assistance";
import { BoardHost } from "./boardHost";
import { startEditor } from "./editor";
import { download, exportPack, open, openLink, share } from "./exchange";
import { current, files, onChange, restore, textOf } from "./files";
import { hints, renewHints } from "./hints";
import { drawBar, problemKeys, renewProblems } from "./problems";
import { Searches } from "./searches";
import { drawTabs, duplicate, newFile, openExamples } from "./tabs";

let board: BoardHost | undefined;
const searches = new Searches(renew);
const renewText = throttle(0, async () => {
  await renewHints();
  await renewProblems();
});

function renew(): void {
  renewText();
  board?.tell({ type: "changed" });
}

function followFiles(): void {
  drawTabs();
  if (board?.uri !== current()) {
    board = new BoardHost(current(), searches);
    const { frame } = board;
    frame.onload = () => frame.contentWindow && listenToDrags(frame.contentWindow);
  }
  renew();
}

const followView = EditorView.updateListener.of(
  ({ viewportChanged, geometryChanged, selectionSet, view }) => {
    if (viewportChanged || (geometryChanged && view.dom.clientWidth !== lastWidth)) renewText();
    lastWidth = view.dom.clientWidth;
    if (!selectionSet) return;
    drawBar();
    // While the board has the focus, the cursor moves only because of the board.
    if (view.hasFocus) board?.tell({ type: "cursorMoved" });
  },
);
let lastWidth = 0;

/** A drag anywhere brings up the cover, which takes the drop. */
function listenToDrags(target: Window): void {
  target.addEventListener("dragenter", ({ dataTransfer }) => {
    if (dataTransfer?.types.includes("Files")) byId("dropping").hidden = false;
  });
}

function listenToFiles(): void {
  const [cover, chooser] = [byId("dropping"), byId("chooser", HTMLInputElement)];
  listenToDrags(window);
  cover.ondragover = (event) => event.preventDefault();
  cover.ondragleave = () => (cover.hidden = true);
  cover.ondrop = (event) => {
    event.preventDefault();
    cover.hidden = true;
    open([...(event.dataTransfer?.files ?? [])]).catch(report);
  };
  chooser.onchange = () => {
    open([...(chooser.files ?? [])]).catch(report);
    chooser.value = "";
  };
  onhashchange = () => openLink().catch(report);
}

function showPane(pane: "text" | "board"): void {
  document.querySelector("main")?.setAttribute("data-pane", pane);
  for (const each of ["text", "board"]) byId(`show-${each}`).ariaPressed = `${each === pane}`;
}

function listenToButtons(): void {
  const save = () => download(current(), textOf(current()));
  const actions: Record<string, () => unknown> = {
    new: newFile,
    open: () => byId("chooser").click(),
    download: save,
    export: exportPack,
    share: () => share({ uri: current(), level: board?.level }),
    duplicate: () => duplicate({ uri: current(), level: board?.level }),
    examples: () => openExamples(),
    "show-text": () => showPane("text"),
    "show-board": () => showPane("board"),
  };
  for (const [id, action] of Object.entries(actions))
    byId(id).onclick = () => Promise.resolve(action()).catch(report);
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
}

addEventListener("message", ({ source, data }: MessageEvent<FromPage>) => {
  if (source === board?.frame.contentWindow) void board.answer(data);
});
listenToFiles();
listenToButtons();
showPane("board");
onThemeChange(renew);
startEditor([hints, problemKeys, assistance, followView]);
onChange(followFiles);
restore();
// A first visit by a link needs no sample beside its level.
if (files.size === 0 && location.hash === "") openExamples(1);
void openLink()
  .catch(report)
  .then(() => files.size === 0 && openExamples(1));
