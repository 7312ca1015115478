import { accessSync, constants, statSync } from "node:fs";
import * as path from "node:path";

export const BINARY_NAME = process.platform === "win32" ? "babalint.exe" : "babalint";

export interface Places {
  /** The value of `babalint.path`. */
  setting: string;
  bundled: string;
  searchPath: string;
  home: string;
  /** The first workspace folder, only if the workspace is trusted. */
  trustedFolder: string | undefined;
}

/** The absolute path of the server. Throws an error that says what to do if there is none. */
export function findBinary({ setting, bundled, searchPath, home, trustedFolder }: Places): string {
  const wanted = setting.trim().replace(/^~(?=[\\/])/, () => home);
  if (wanted === "") {
    return (
      runnable(bundled) ??
      findOnPath(BINARY_NAME, searchPath) ??
      fail(
        "babalint is not installed. Put it on PATH (run `cargo install --path .` in its repository), " +
          'or set "babalint.path" to the binary.',
      )
    );
  }
  const refuse = (fault: string) =>
    fail(`"babalint.path" is ${setting}, which ${fault}. Correct the setting, or clear it.`);
  if (path.basename(wanted) === wanted) return findOnPath(wanted, searchPath) ?? refuse("is not on PATH");
  const file = path.isAbsolute(wanted)
    ? wanted
    : path.join(trustedFolder ?? refuse("is relative, and no trusted folder is open"), wanted);
  return runnable(file) ?? refuse("is not a program");
}

/** Relative entries are skipped: they would let the open folder supply the program. */
export function findOnPath(name: string, searchPath: string): string | undefined {
  return searchPath
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => runnable(path.join(folder, name)))
    .find((file) => file !== undefined);
}

function runnable(file: string): string | undefined {
  const program = process.platform === "win32" && path.extname(file) === "" ? `${file}.exe` : file;
  try {
    accessSync(program, constants.X_OK);
    return statSync(program).isFile() ? program : undefined;
  } catch {
    return undefined;
  }
}

function fail(advice: string): never {
  throw new Error(advice);
}
