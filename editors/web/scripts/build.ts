// Builds dist/index.html, the playground, and dist/player.html, which `babalint export` fills with a pack.
// Each is one file that needs no other. With `--quick`, the core builds in seconds, and is larger and slower.

import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { gzipSync } from "node:zlib";
import { MARKUP } from "../../board/markup";
import { notices } from "../../notices";
import { PLAYER, PLAYGROUND, REPOSITORY, TARGET, WEB } from "./places";

const WASM = "wasm32-unknown-unknown";
const ICON =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="#ff8ab8"/>' +
  '<path d="M9 9v14M23 10.5c-3-3-8-1-8 2 0 4 8.5 3 8.5 7 0 3.5-6 5-9 2" fill="none" stroke="#15171f" stroke-width="3" stroke-linecap="round"/></svg>';

void buildPages(compileCore(process.argv.includes("--quick") ? "web-quick" : "web"));

function compileCore(profile: string): Buffer {
  const flags = ["--locked", "--package", "babalint-wasm", "--target", WASM, "--profile", profile];
  try {
    execFileSync("cargo", ["build", ...flags], { cwd: REPOSITORY, stdio: "inherit" });
  } catch {
    console.error(`The core did not build. If Rust lacks its target, run: rustup target add ${WASM}`);
    process.exit(1);
  }
  return readFileSync(path.join(TARGET, WASM, profile, "babalint_wasm.wasm"));
}

async function buildPages(wasm: Buffer): Promise<void> {
  const core = gzipSync(wasm, { level: 9 }).toString("base64");
  const WORKER_SCRIPT = (await bundle("src/core/worker.ts")).code;

  const [boardScript, boardStyle] = [
    await bundle("../board/main.ts"),
    await bundle("src/playground/board.css"),
  ];
  const BOARD_PAGE =
    `<!DOCTYPE html><html lang="en"><title>Board</title><style>${boardStyle.code}</style>` +
    `<body data-file="">${MARKUP}<script>${boardScript.code}</script>`;

  // src/ide/pack.rs looks for this element.
  const slot = '<script id="pack-1" type="application/gzip"></script>';
  const player = await page("player", "Levels to play", { WORKER_SCRIPT }, slot);
  const playground = await page(
    "playground",
    "babalint playground",
    { WORKER_SCRIPT, BOARD_PAGE, PLAYER_PAGE: player, EXAMPLES: examples() },
    "",
    // The board's frame inherits the policy.
    [boardScript.code],
  );
  mkdirSync(path.dirname(PLAYER), { recursive: true });
  for (const [file, parts] of Object.entries({ [PLAYGROUND]: playground, [PLAYER]: player })) {
    const html = parts.join(core);
    writeFileSync(file, html);
    console.log(`${path.relative(".", file)}: ${Math.round(Buffer.byteLength(html) / 1000)} kB`);
  }
}

/** A page, in the parts before and after its core. Its policy lets it ask no host for anything. */
async function page(
  name: string,
  title: string,
  constants: Record<string, unknown>,
  data: string,
  otherScripts: string[] = [],
): Promise<[string, string]> {
  const [script, style] = [
    await bundle(`src/${name}/main.ts`, constants),
    await bundle(`src/${name}/page.css`),
  ];
  const hashes = [script.code, ...otherScripts].map(
    (code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`,
  );
  const policy = [
    "default-src 'none'",
    `script-src ${hashes.join(" ")} 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
  ];
  const read = (file: string) => readFileSync(path.resolve(WEB, file), "utf8");
  const licences = `babalint\n\n${read("../../LICENSE")}\n${notices(WEB, script.inputs)}`;
  const before = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>${title}</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${style.code}</style>
</head>
<body>
${read(`src/${name}/page.html`)}${read("src/common.html")}${data}
<script id="core" type="application/gzip">`;
  return [before, `</script>\n<script>${script.code}</script>\n<!--\n${licences}-->\n</body>\n</html>\n`];
}

async function bundle(entry: string, constants: object = {}): Promise<{ code: string; inputs: string[] }> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: WEB,
    entryPoints: [entry],
    define: Object.fromEntries(
      Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]),
    ),
    target: "es2022",
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
  });
  // In a page, this would keep a script's closing tag from closing it. It occurs only in strings.
  const code = (outputFiles[0]?.text ?? "").replaceAll("<!--", "\\x3c!--");
  return { code, inputs: Object.keys(metafile.inputs) };
}

function examples(): { name: string; text: string }[] {
  const folder = path.join(REPOSITORY, "levels", "pack");
  const names = readdirSync(folder).filter((name) => name.endsWith(".json"));
  return names.sort().map((name) => ({ name, text: readFileSync(path.join(folder, name), "utf8") }));
}
