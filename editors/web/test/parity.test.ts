// The core in the page answers as the binary does, on every level in levels/.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { PLAYER, REPOSITORY } from "../scripts/places";
import { instantiate } from "../src/core/instance";
import type { Message, Method, Params, Result } from "../src/core/protocol";
import { babalint, builtCore, folderWith, LEVELS } from "./tools";

/** Enough to turn, push and wait in every level. */
const MOVES = "rrdlluuwrrrrddwlurd";
const STATES = 3000;
const compiled = WebAssembly.compile(gunzipSync(Buffer.from(builtCore(), "base64")));

type Ask = <Name extends Method>(method: Name, params: Params<Name>) => Result<Name>;
type Files = Record<string, Buffer>;
type Entry = Record<string, unknown> & { path: string; level: number };

async function coreWith(files: Files): Promise<Ask> {
  const send = await instantiate(await compiled);
  let changed: Message["changed"] = Object.fromEntries(
    Object.entries(files).map(([name, bytes]) => [name, { text: bytes.toString("base64"), isBase64: true }]),
  );
  return (method, params) => {
    const reply = send({ changed, method, params });
    changed = {};
    assert.ok("result" in reply, `${method} ${JSON.stringify(params)}: ${JSON.stringify(reply)}`);
    return reply.result as never;
  };
}

function read(name: string): Files {
  const names = readdirSync(path.join(LEVELS, name)).filter((file) => !file.endsWith(".md"));
  return Object.fromEntries(names.map((file) => [file, readFileSync(path.join(LEVELS, name, file))]));
}

async function compare(files: Files): Promise<void> {
  const [folder, ask] = [folderWith(files), await coreWith(files)];
  const levels = Object.keys(files).filter((name) => !/\.(toml|ld)$/.test(name));
  const binary = (...words: string[]) =>
    JSON.parse(babalint(folder, ...words, "--format", "json", ...levels).stdout) as Entry[];

  const findings = binary("check").map(({ path, code, severity, message, start }) => {
    const { line, column } = (start ?? { line: 1, column: 1 }) as { line: number; column: number };
    return JSON.stringify([path, code, severity, message, line, column]);
  });
  const diagnostics = levels.flatMap((uri) =>
    ask("diagnostics", { uri }).map(({ code, severity, message, range: { start } }) =>
      JSON.stringify([uri, code, severity, message, start.line + 1, start.character + 1]),
    ),
  );
  assert.deepEqual(diagnostics.sort(), findings.sort());

  const verdicts = binary("solve", "--states", `${STATES}`);
  assert.ok(verdicts.length > levels.length / 2);
  for (const { path: uri, level, status, moves, states } of verdicts) {
    const found = ask("search", { uri, level, effort: { states: STATES } });
    assert.deepEqual([uri, found.status, found.moves, found.states], [uri, status, moves, states]);
    for (const played of [MOVES, found.moves ?? "w"]) {
      const frame = ask("babalint/play", { uri, level, moves: played });
      const words = ["play", uri, "--level", `${level}`, "--moves", played || "w", "--format", "json"];
      const [replay] = JSON.parse(babalint(folder, ...words).stdout) as Entry[];
      const rules = [...new Set(frame.rules.map(({ text }) => text))].sort();
      assert.deepEqual(
        [uri, frame.outcome, frame.moves.length, rules],
        [uri, replay?.outcome, replay?.at, replay?.rules],
      );
    }
  }
}

for (const name of readdirSync(LEVELS).filter((entry) => statSync(path.join(LEVELS, entry)).isDirectory())) {
  test(`levels/${name} has the same findings, searches and outcomes`, () => compare(read(name)));
}

test("so has the pack without its solutions, where the search must find each win", () => {
  const unsolved = (bytes: Buffer) => Buffer.from(bytes.toString().replace(/.*"solution".*\n/, ""));
  return compare(
    Object.fromEntries(Object.entries(read("pack")).map(([name, bytes]) => [name, unsolved(bytes)])),
  );
});

test("the largest pack that may be exported makes a file of under 3 MB", () => {
  const limits = readFileSync(path.join(REPOSITORY, "src", "text", "limits.rs"), "utf8");
  const limit = Number(/PACK_BYTES: usize = ([\d_]+)/.exec(limits)?.[1]?.replaceAll("_", ""));
  assert.ok(statSync(PLAYER).size + limit < 3_000_000, `the page takes ${statSync(PLAYER).size} bytes`);
});
