// The buttons and dialogs.

import { type Command, GROUPS } from "./commands";
import { byId, create } from "./dom";
import { stage } from "./stage";
import { drawIcon } from "./icons";
import { ariaKey, shown } from "./keyboard";
import { stepTo } from "./playing";
import { act } from "./session";

const buttons: { button: HTMLElement; command: Command; applies: () => boolean }[] = [];

export function buildControls(): void {
  for (const holder of document.querySelectorAll<HTMLElement>("[data-commands]")) {
    holder.append(...(holder.dataset.commands ?? "").split(" ").map(buildButton));
  }
  byId("manual").append(...GROUPS.map(({ title, commands }) => keyList(title, Object.values(commands))));
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.onclick = ({ clientX, clientY, target }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
      if (target === dialog && isOutside) dialog.close();
    };
  }
  byId("sizing").onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.stopPropagation();
    byId("resize").click();
  };
  const slider = byId("step", HTMLInputElement);
  slider.oninput = () => {
    const count = slider.valueAsNumber;
    // Of the places that a fast drag passes, only the last is worth drawing.
    act(() => count === slider.valueAsNumber && stepTo(count));
  };
}

function buildButton(id: string): HTMLElement {
  const group = GROUPS.find(({ commands }) => id in commands);
  const command = group?.commands[id];
  if (!command) throw new Error(`There is no command ${id}.`);
  const { label, icon, isWorded, keys = [], open, run } = command;
  const button = create("button", icon && !isWorded ? "icon" : "worded", icon && !isWorded ? "" : label);
  if (icon) {
    button.prepend(drawIcon(icon));
    button.ariaLabel = label;
  }
  Object.assign(button, { id, title: keys[0] ? `${label} (${shown(keys[0])})` : label });
  if (keys.length > 0) button.ariaKeyShortcuts = keys.map(ariaKey).join(" ");
  button.onclick = () => {
    button.closest("dialog")?.close();
    stage.focus();
    if (open) open();
    else act(() => group.applies() && run?.(""));
  };
  buttons.push({ button, command, applies: group.applies });
  return button;
}

function keyList(title: string, commands: Command[]): HTMLElement {
  const list = create("dl", "");
  for (const { label, keys = [] } of commands) {
    const [first] = keys;
    const isEveryArrow = keys.filter((key) => key.includes("Arrow")).length === 4;
    if (first)
      list.append(
        create("dt", "", isEveryArrow ? `${shown(first)} ↑ → ↓` : shown(first)),
        create("dd", "", label),
      );
  }
  const section = create("section", "");
  section.append(create("h2", "", title), list);
  return section;
}

export function drawControls(): void {
  for (const { button, command, applies } of buttons) {
    button.hidden = !applies() || command.isOffered?.() === false;
    button.toggleAttribute("disabled", command.isUseful?.() === false);
    if (command.isOn) button.ariaPressed = `${command.isOn()}`;
  }
}
