// The binary, the built core and some levels, for the tests and the benchmark.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { serverBinary } from "../../vscode/scripts/artifacts";
import { grid } from "../../vscode/test/levels";
import { PLAYER, REPOSITORY } from "../scripts/places";

export const BINARY = serverBinary();
export const LEVELS = path.join(REPOSITORY, "levels");

/** No win, and too many states to prove it: the rock that plugs the way ends up on the flag. */
export const VAST = grid(
  "BABA IS YOU . . . . . wall wall",
  "WALL IS STOP . . . . . rock flag",
  "ROCK IS PUSH . . . . . wall wall",
  "FLAG IS WIN . . . . . wall .",
  ". . . . . . . . wall .",
  ". rock . rock . rock . . wall .",
  ". . . . . . . . wall .",
  ". rock . baba . rock . . wall .",
  ". . . . . . . . wall .",
  ". . . . . . . . wall .",
);

const FULL_SIZE_ROWS: Record<number, string> = {
  0: "BABA IS YOU . FLAG IS WIN . WALL IS STOP . WATER IS SINK",
  3: ". ROCK IS PUSH . SKULL IS DEFEAT",
  9: `wall baba rock${" .".repeat(29)}`,
  15: "wall . water water water",
  16: "wall . water flag water",
};
const SCATTERED = ["wall", "wall", "water", "grass", "tile", "skull", "rock", "tree"];

/** 33 × 18, as large as the game's levels get. The player's row is free but for one rock. */
export const FULL_SIZE = grid(
  ...Array.from({ length: 18 }, (_, y) => {
    const written = FULL_SIZE_ROWS[y]?.split(" ") ?? [];
    const filler = (x: number) =>
      x % 32 === 0 || y % 16 === 1 ? "wall" : SCATTERED[(x * x + 7 * y * x + y) % 23];
    return Array.from({ length: 33 }, (_, x) => written[x] ?? filler(x) ?? ".").join(" ");
  }),
);

/** A folder with these files, which goes when the process does. */
export function folderWith(files: Record<string, string | Buffer> = {}): string {
  const folder = mkdtempSync(path.join(tmpdir(), "babalint-web-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(folder, name), content);
  return folder;
}

export function babalint(folder: string, ...words: string[]): { stdout: string; stderr: string } {
  const run = spawnSync(BINARY, words, {
    cwd: folder,
    encoding: "utf8",
    env: { ...process.env, BABALINT_PAGE: PLAYER },
  });
  if (run.error) throw run.error;
  return run;
}

/** The path of the page that the binary exports from a folder. */
export function exported(folder: string, ...flags: string[]): string {
  const out = path.join(folderWith(), "pack.html");
  const { stderr } = babalint(folder, "export", "--to", "html", "--out", out, ...flags);
  if (!stderr.includes("Wrote")) throw new Error(stderr);
  return out;
}

/** The core in the built page, compressed. */
export function builtCore(): string {
  return /<script id="core"[^>]*>([^<]*)/.exec(readFileSync(PLAYER, "utf8"))?.[1] ?? "";
}
