/**
 * The latest unbroken run of versions that the board itself made. Keys pressed faster than the
 * picture redraws name an old version, and are safe only if nobody else has edited since.
 */
export class OwnEdits {
  private first = -1;
  private last = -1;

  record(before: number, after: number): void {
    if (before !== this.last) this.first = before;
    this.last = after;
  }

  explain(seen: number, current: number): boolean {
    return seen === current || (current === this.last && seen >= this.first);
  }
}
