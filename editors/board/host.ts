// The line to the host: the VS Code extension, or the playground around this frame.

import type { Calls, FromPage, News, ToPage } from "./messages";

interface Kept {
  level?: number;
  brush?: string;
}

interface Line {
  postMessage(message: FromPage): void;
  getState?(): Kept | undefined;
  setState?(state: Kept): void;
}

declare const acquireVsCodeApi: (() => Line) | undefined;

const host: Line =
  typeof acquireVsCodeApi === "function"
    ? acquireVsCodeApi()
    : { postMessage: (message) => parent.postMessage(message, "*") };
const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
let lastId = 0;

/** What the page knew before the window was reloaded. */
export const kept = host.getState?.() ?? {};

export function keep(state: Kept): void {
  host.setState?.(state);
}

export function call<Name extends keyof Calls>(
  name: Name,
  argument: Parameters<Calls[Name]>[0],
): Promise<Awaited<ReturnType<Calls[Name]>>> {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    host.postMessage({ id: lastId, name, argument } as FromPage);
  });
}

export function listenToHost(onNews: (news: News) => void): void {
  window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
    if (!("id" in data)) {
      onNews(data);
      return;
    }
    if (data.type === "reply") waiting.get(data.id)?.resolve(data.result);
    else waiting.get(data.id)?.reject(new Error(data.reason));
    waiting.delete(data.id);
  });
}
