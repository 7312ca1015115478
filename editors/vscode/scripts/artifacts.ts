// Where the extension's inputs and outputs are.

import { execFileSync } from "node:child_process";
import * as path from "node:path";
import { BINARY_NAME } from "../src/binary";

export const EXTENSION = path.resolve(__dirname, "..");
export const REPOSITORY = path.resolve(EXTENSION, "..", "..");
/** VS Code's name for this machine's platform. */
export const PLATFORM = `${process.platform}-${process.arch === "arm" ? "armhf" : process.arch}`;

export function vsixPath(target: string): string {
  return path.join(EXTENSION, `babalint-${target}.vsix`);
}

/** `BABALINT_BIN`, or else a fresh release build. */
export function serverBinary(): string {
  if (process.env.BABALINT_BIN) return path.resolve(process.env.BABALINT_BIN);
  execFileSync("cargo", ["build", "--release"], { cwd: REPOSITORY, stdio: "inherit" });
  return path.resolve(REPOSITORY, process.env.CARGO_TARGET_DIR ?? "target", "release", BINARY_NAME);
}
