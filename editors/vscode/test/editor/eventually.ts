import { setTimeout as pause } from "node:timers/promises";

/** Only a failure waits this long, so it can allow for a very busy machine. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

/** Repeats `check` until it stops throwing. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(50);
    }
  }
}
