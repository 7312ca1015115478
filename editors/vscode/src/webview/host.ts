// The line to the extension.

import type { Calls, News, ToPage } from "../board/messages";

interface Kept {
  level?: number;
  brush?: string;
}

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): Kept | undefined;
  setState(state: Kept): void;
};

const extension = acquireVsCodeApi();
const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
let lastId = 0;

/** What the page knew before the window was reloaded. */
export const kept = extension.getState() ?? {};

export function keep(state: Kept): void {
  extension.setState(state);
}

export function call<Name extends keyof Calls>(
  name: Name,
  argument: Parameters<Calls[Name]>[0],
): Promise<Awaited<ReturnType<Calls[Name]>>> {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    extension.postMessage({ id: lastId, name, argument });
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
