/** Runs `work` shortly after a call, one run at a time, and always once more after the last call. */
export function throttle(delayMs: number, work: () => Promise<void>): () => void {
  let isBusy = false;
  let isWanted = false;
  const run = () => {
    isWanted = false;
    void work().finally(() => {
      isBusy = false;
      if (isWanted) request();
    });
  };
  const request = () => {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    setTimeout(run, delayMs);
  };
  return request;
}
