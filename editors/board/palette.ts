// The brush's field, and the kinds on offer beside it.

import type { Offer } from "./protocol";
import { byId, create, setList } from "./dom";
import { stage } from "./stage";
import { paintMarked } from "./editing";
import { call } from "./host";
import { act, currentLevel, enqueue } from "./session";
import { state } from "./state";

const MOST_SHOWN = 40;

const field = byId("brush", HTMLInputElement);
let offers: Offer[] = [];
/** The field was opened for the cursor's tile, so what is chosen goes there at once. */
let places = false;
let typed = "";

export function askForBrush(placesAtCursor: boolean): void {
  places = placesAtCursor;
  field.focus();
}

export async function loadOffers(): Promise<void> {
  offers = await call("offers", { level: currentLevel(), cell: places ? state.cursor : undefined });
  drawPalette();
}

/** The same spelling first, so that `wall` is the object and `WALL` the word. */
function matching(text: string): Offer[] {
  const name = text.trim().replace(/^text:/, "");
  const rank = ({ label }: Offer) => {
    const [offered, wanted] = [label.toLowerCase(), name.toLowerCase()];
    return [label === name, offered === wanted, label.startsWith(name), offered.startsWith(wanted)].indexOf(
      true,
    );
  };
  return offers.filter((offer) => rank(offer) >= 0).sort((a, b) => rank(a) - rank(b));
}

function take(brush: () => string): void {
  const isPlaced = places;
  stage.focus();
  act(async () => {
    Object.assign(state, { brush: brush(), isErasing: false });
    if (isPlaced) await paintMarked(false);
    else if (state.tool === "select") state.tool = "path";
  });
}

function chip({ kind, label, detail, formsRule, picture }: Offer): HTMLElement {
  const button = create(
    "button",
    `offer ${kind.startsWith("text:") ? "word" : ""} ${formsRule ? "forms" : ""}`,
    label,
  );
  const drawing = picture && new DOMParser().parseFromString(picture, "image/svg+xml").querySelector("svg");
  if (drawing) button.prepend(drawing);
  button.ariaLabel = button.title = `${label}: ${detail}`;
  button.dataset.kind = kind;
  // The field is the keyboard's way to choose, and a press must not take its focus.
  button.tabIndex = -1;
  button.onpointerdown = (event) => event.preventDefault();
  button.onclick = () => take(() => kind);
  return button;
}

export function drawPalette(): void {
  const list = byId("offers");
  setList(list, matching(typed).slice(0, MOST_SHOWN), chip);
  for (const button of list.querySelectorAll("button")) {
    button.ariaPressed = `${!state.isErasing && button.dataset.kind === state.brush}`;
  }
  if (document.activeElement !== field) field.value = state.brush.replace(/^text:/, "");
}

export function listenToPalette(): void {
  field.onfocus = () => {
    field.select();
    act(loadOffers);
  };
  field.oninput = () => {
    typed = field.value;
    drawPalette();
  };
  field.onblur = () => {
    // The order made for one tile does not suit the others.
    if (places) setTimeout(() => enqueue(loadOffers));
    [places, typed] = [false, ""];
    drawPalette();
  };
  field.onkeydown = (event) => {
    if (event.key !== "Escape" && event.key !== "Enter") return;
    event.stopPropagation();
    const text = field.value.trim();
    if (event.key === "Escape" || text === "") stage.focus();
    else take(() => matching(text)[0]?.kind ?? text);
  };
}
