export function byId(id: string): HTMLElement;
export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type;
export function byId(id: string, type = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no #${id}.`);
  return element;
}

export function create(tag: keyof HTMLElementTagNameMap, className: string, text = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export function createSvg(
  tag: keyof SVGElementTagNameMap,
  attributes: Record<string, string | number>,
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** Leaves equal text alone, so that a screen reader does not repeat it. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A message of the server, with each name that it puts in backticks as code. */
export function messageParts(message: string): (HTMLElement | string)[] {
  // Splitting on a group leaves the quoted names at the odd places.
  return message
    .split(/`([^`]*)`/)
    .map((piece, index) => (index % 2 ? create("code", "", piece || '""') : piece));
}

export function setMessage(element: HTMLElement, message: string): void {
  if (contents.get(element) === message) return;
  contents.set(element, message);
  element.replaceChildren(...(message === "" ? [] : messageParts(message)));
}

const contents = new WeakMap<HTMLElement, string>();

/** Rebuilding an equal list would take the focus from the row that was just pressed. */
export function setList<Item>(list: HTMLElement, items: Item[], build: (item: Item) => HTMLElement): void {
  const content = JSON.stringify(items);
  if (contents.get(list) === content) return;
  contents.set(list, content);
  list.replaceChildren(...items.map(build));
}
