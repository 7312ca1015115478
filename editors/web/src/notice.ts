// The one message at the foot of the page, and copying, which ends in such a message.

import { byId, create, messageParts } from "../../board/dom";
import { messageOf } from "../../board/errors";

interface Options {
  /** It stays until it is closed. */
  isProblem?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 6000;
const MOST_LINES = 6;
let timer: number | undefined;

export function notify(message: string | string[], { isProblem = false, action }: Options = {}): void {
  const [notice, lines] = [byId("notice"), [message].flat()];
  if (lines.length > MOST_LINES)
    lines.splice(MOST_LINES, Infinity, `… and ${lines.length - MOST_LINES} more.`);
  const text = create("div", "lines");
  for (const line of lines) text.appendChild(create("p", "")).append(...messageParts(line));
  const close = () => notice.replaceChildren();
  const button = (label: string, run?: () => void) =>
    Object.assign(create("button", "quiet", label), {
      onclick() {
        close();
        run?.();
      },
    });
  notice.replaceChildren(text, ...(action ? [button(action.label, action.run)] : []), button("Close"));
  notice.classList.toggle("problem", isProblem);
  clearTimeout(timer);
  if (!isProblem) timer = setTimeout(close, action ? 3 * SHOWN_MS : SHOWN_MS);
}

export function report(error: unknown): void {
  notify(messageOf(error), { isProblem: true });
}

/** Where the browser keeps the clipboard to itself, shows the text for the user to copy. */
export async function copy(text: string, done: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(done);
  } catch {
    const field = byId("copy-text", HTMLTextAreaElement);
    field.value = text;
    byId("copying", HTMLDialogElement).showModal();
    field.select();
  }
}
