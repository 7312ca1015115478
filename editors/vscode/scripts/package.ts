// Builds the .vsix: for this platform with the server inside, or with `--universal` without it.

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { chmod, cp, rm, writeFile } from "node:fs/promises";
import * as path from "node:path";
import { notices } from "../../notices";
import { BINARY_NAME } from "../src/binary";
import { EXTENSION, PLATFORM, REPOSITORY, serverBinary, vsixPath } from "./artifacts";

const STAGE = path.join(EXTENSION, "dist", "package");

void pack(process.argv.includes("--universal") ? undefined : PLATFORM);

async function pack(target: string | undefined): Promise<void> {
  await rm(STAGE, { recursive: true, force: true });
  await bundle();
  await cp(path.join(REPOSITORY, "LICENSE"), path.join(STAGE, "LICENSE"));
  for (const name of ["package.json", "README.md"]) {
    await cp(path.join(EXTENSION, name), path.join(STAGE, name));
  }
  // The stage holds only what ships, but vsce warns unless it has this file.
  await writeFile(path.join(STAGE, ".vscodeignore"), ".vscodeignore\n");
  if (target) {
    const bundled = path.join(STAGE, "bin", BINARY_NAME);
    await cp(serverBinary(), bundled, { dereference: true });
    await chmod(bundled, 0o755);
  }
  await createVSIX({
    cwd: STAGE,
    packagePath: vsixPath(target ?? "universal"),
    target,
    dependencies: false,
    allowMissingRepository: true,
  });
}

async function bundle(): Promise<void> {
  const common = { absWorkingDir: EXTENSION, bundle: true, minify: true, target: "es2022" };
  const { metafile } = await build({
    ...common,
    metafile: true,
    entryPoints: ["src/extension.ts"],
    outdir: path.join(STAGE, "dist"),
    platform: "node",
    external: ["vscode"],
  });
  await writeFile(
    path.join(STAGE, "ThirdPartyNotices.txt"),
    notices(EXTENSION, Object.keys(metafile.inputs)),
  );
  await build({
    ...common,
    entryPoints: ["../board/main.ts", "../board/board.css"],
    outdir: path.join(STAGE, "dist", "webview"),
  });
}
