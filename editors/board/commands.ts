// Everything that a button or a key can do. The buttons and the list of keys are made from this.

import type { Cell } from "./protocol";
import { askForHint } from "./advice";
import { byId } from "./dom";
import { stage } from "./stage";
import * as editing from "./editing";
import { call } from "./host";
import { ICONS } from "./icons";
import { askForBrush } from "./palette";
import * as playing from "./playing";
import { toggleReview } from "./report";
import * as selecting from "./selecting";
import { isEditing, state, type Tool } from "./state";
import { fit, isFitted, zoomBy } from "./zoom";

export interface Command {
  label: string;
  icon?: string;
  /** The label stands beside the icon. */
  isWorded?: boolean;
  /** `Mod` is Ctrl, or Cmd on macOS. The first is the one to show. */
  keys?: string[];
  /** A key that is held down goes on. */
  repeats?: boolean;
  isOn?: () => boolean;
  isUseful?: () => boolean;
  isOffered?: () => boolean;
  /** Runs at once, for what must have the focus before the next key comes. */
  open?: () => void;
  /** Runs in its turn. */
  run?: (key: string) => unknown;
}

const ARROWS: Record<string, [by: Cell, move: string]> = {
  ArrowLeft: [[-1, 0], "l"],
  ArrowRight: [[1, 0], "r"],
  ArrowUp: [[0, -1], "u"],
  ArrowDown: [[0, 1], "d"],
};
const arrow = (key: string) => ARROWS[key.replace("Shift+", "")] ?? ([[0, 0] as Cell, "w"] as const);
const hasCursor = () => state.cursor !== undefined;
const size = (id: string) => byId(id, HTMLInputElement);

function tool(name: Tool, label: string, icon: string, key: string): Command {
  const run = () => Object.assign(state, { tool: name }, name === "select" ? {} : { held: [] });
  return { label, icon, keys: [key], isOn: () => state.tool === name, run };
}

function lines(type: "insert" | "remove", line: "row" | "column", label: string, key: string): Command {
  return { label, keys: [key], isUseful: hasCursor, run: () => editing.changeLines(type, line) };
}

const anywhere: Record<string, Command> = {
  zoomIn: { label: "Zoom in", icon: ICONS.plus, keys: ["+", "="], repeats: true, run: () => zoomBy(1.25) },
  zoomOut: { label: "Zoom out", icon: ICONS.minus, keys: ["-"], repeats: true, run: () => zoomBy(0.8) },
  fit: { label: "Fit the board", icon: ICONS.fit, keys: ["0"], isOn: isFitted, run: fit },
  previousLevel: {
    label: "Previous level",
    icon: ICONS.back,
    keys: ["PageUp"],
    isUseful: () => state.board?.level !== 0,
    run: () => selecting.turnPage(-1),
  },
  goToLevel: {
    label: "Go to a level by number or name",
    icon: ICONS.list,
    keys: ["J"],
    run: selecting.goToLevel,
  },
  nextLevel: {
    label: "Next level",
    icon: ICONS.on,
    keys: ["PageDown"],
    isUseful: () => state.board?.level !== (state.board?.levelCount ?? 0) - 1,
    run: () => selecting.turnPage(1),
  },
  save: { label: "Save", keys: ["Mod+S"], run: () => call("save", null) },
  keys: {
    label: "List the keys",
    icon: ICONS.keys,
    keys: ["?"],
    open: () => byId("manual", HTMLDialogElement).showModal(),
  },
};

const looking: Record<string, Command> = {
  step: {
    label: "Move the cursor, or what is selected",
    keys: Object.keys(ARROWS),
    repeats: true,
    run: (key) => editing.step(arrow(key)[0]),
  },
  mark: {
    label: "Select an area",
    keys: Object.keys(ARROWS).map((key) => `Shift+${key}`),
    repeats: true,
    run: (key) => selecting.moveCursor(arrow(key)[0], true),
  },
  use: {
    label: "Select the object, or use the tool",
    keys: ["Space", "Shift+Space"],
    run: (key) =>
      isEditing() && state.tool !== "select" ? editing.paintMarked(key !== "Space") : selecting.pick(),
  },
  sentence: { label: "Select the sentence", keys: ["S"], run: () => selecting.selectSentence() },
  all: { label: "Select all", keys: ["Mod+A"], run: selecting.selectAll },
  release: { label: "Let go", keys: ["Escape"], run: selecting.release },
  copy: { label: "Copy", keys: ["Mod+C"], run: editing.copy },
  review: { label: "Review", keys: ["R"], isOn: () => Boolean(state.board?.review), run: toggleReview },
  play: { label: "Play", icon: ICONS.play, isWorded: true, keys: ["P"], run: () => playing.start() },
};

const building: Record<string, Command> = {
  select: tool("select", "Select and move", ICONS.select, "V"),
  draw: tool("path", "Draw", ICONS.draw, "D"),
  line: tool("line", "Line", ICONS.line, "L"),
  box: tool("box", "Box", ICONS.box, "O"),
  fill: tool("area", "Filled box", ICONS.fill, "F"),
  erase: {
    label: "Eraser",
    icon: ICONS.erase,
    keys: ["E"],
    isOn: () => state.isErasing && state.tool !== "select",
    run() {
      const isNew = state.tool === "select";
      Object.assign(state, {
        isErasing: isNew || !state.isErasing,
        tool: isNew ? "path" : state.tool,
        held: [],
      });
    },
  },
  brush: { label: "Choose the brush", keys: ["B"], open: () => askForBrush(false) },
  place: { label: "Type what to put here", keys: ["Enter"], open: () => askForBrush(true) },
  turn: { label: "Turn", icon: ICONS.turn, keys: ["T"], isUseful: hasCursor, run: editing.turn },
  delete: {
    label: "Delete",
    icon: ICONS.delete,
    keys: ["Delete", "Backspace", "Mod+Backspace"],
    isUseful: hasCursor,
    run: editing.remove,
  },
  cut: { label: "Cut", keys: ["Mod+X"], run: editing.cut },
  paste: { label: "Paste", keys: ["Mod+V"], run: editing.paste },
  undo: {
    label: "Undo",
    icon: ICONS.undo,
    keys: ["Mod+Z"],
    repeats: true,
    run: () => editing.travel("undo"),
  },
  redo: {
    label: "Redo",
    icon: ICONS.redo,
    keys: ["Mod+Shift+Z", "Mod+Y"],
    repeats: true,
    run: () => editing.travel("redo"),
  },
  insertRow: lines("insert", "row", "Insert a row above", "N"),
  insertColumn: lines("insert", "column", "Insert a column before", "Shift+N"),
  removeRow: lines("remove", "row", "Remove the row", "X"),
  removeColumn: lines("remove", "column", "Remove the column", "Shift+X"),
  size: {
    label: "Size…",
    keys: ["G"],
    open() {
      size("width").valueAsNumber = state.board?.width ?? 1;
      size("height").valueAsNumber = state.board?.height ?? 1;
      // The focus comes back to where it was when the dialog closes.
      stage.focus();
      byId("sizing", HTMLDialogElement).showModal();
      size("width").select();
    },
  },
  resize: {
    label: "Resize",
    run: () => editing.resize(size("width").valueAsNumber, size("height").valueAsNumber),
  },
};

const running: Record<string, Command> = {
  stop: { label: "Stop", icon: ICONS.stop, isWorded: true, keys: ["Escape", "P"], run: playing.stop },
  store: {
    label: "Store the win",
    keys: ["S"],
    isOffered: () => Boolean(state.game?.offer),
    run: playing.store,
  },
  accept: {
    label: "Accept into expect",
    keys: ["A"],
    isOffered: () => Boolean(state.game?.acceptable),
    run: () => playing.accept(),
  },
};

const play: Record<string, Command> = {
  go: { label: "Move", keys: Object.keys(ARROWS), repeats: true, run: (key) => playing.move(arrow(key)[1]) },
  wait: { label: "Wait", keys: ["Space"], repeats: true, run: () => playing.move("w") },
  takeBack: { label: "Undo a move", keys: ["Z", "Backspace", "Mod+Z"], repeats: true, run: playing.takeBack },
  hint: { label: "Hint", keys: ["H"], isUseful: () => !state.game?.isOver, run: askForHint },
  restart: { label: "Restart", keys: ["R"], run: () => playing.start() },
};

const stepping: Record<string, Command> = {
  stepOn: {
    label: "Next move",
    icon: ICONS.on,
    keys: ["ArrowRight", "Space"],
    repeats: true,
    run: () => playing.stepBy(1),
  },
  stepBack: {
    label: "Previous move",
    icon: ICONS.back,
    keys: ["ArrowLeft", "Z", "Backspace", "Mod+Z"],
    repeats: true,
    run: () => playing.stepBy(-1),
  },
  firstStep: {
    label: "To the start",
    icon: ICONS.first,
    keys: ["Home", "Mod+ArrowLeft", "R"],
    run: () => playing.stepTo(0),
  },
  lastStep: {
    label: "To the end",
    icon: ICONS.last,
    keys: ["End", "Mod+ArrowRight"],
    run: () => playing.stepTo(Infinity),
  },
  takeOver: { label: "Play from here", keys: ["Enter"], run: playing.takeOver },
};

export const GROUPS: { title: string; applies: () => boolean; commands: Record<string, Command> }[] = [
  { title: "Select", applies: () => !state.game, commands: looking },
  { title: "Build", applies: isEditing, commands: building },
  { title: "Play", applies: () => state.game !== undefined && !state.game.replay, commands: play },
  { title: "Step", applies: () => Boolean(state.game?.replay), commands: stepping },
  { title: "Finish", applies: () => state.game !== undefined, commands: running },
  { title: "View", applies: () => true, commands: anywhere },
];
