import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";
import { BINARY_NAME, findBinary, type Places } from "../src/binary";

const root = mkdtempSync(path.join(tmpdir(), "babalint-binary-"));
after(() => rmSync(root, { recursive: true }));

function program(folder: string): string {
  const file = path.join(root, folder, BINARY_NAME);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, "", { mode: 0o755 });
  return file;
}

const [chosen, bundled, installed] = [program("my tools"), program("bundled"), program("installed")];
const searchPath = [path.join(root, "nowhere"), path.dirname(installed)].join(path.delimiter);
const missing = path.join(root, "missing");

function find(places: Partial<Places>): string {
  return findBinary({ setting: "", bundled, searchPath, home: root, trustedFolder: undefined, ...places });
}

test("the setting beats the bundled binary, which beats PATH", () => {
  assert.equal(find({ setting: chosen }), chosen);
  assert.equal(find({}), bundled);
  assert.equal(find({ bundled: missing }), installed);
});

test("the setting may be a name on PATH, or start at home", () => {
  assert.equal(find({ setting: "babalint" }), installed);
  assert.equal(find({ setting: "~/my tools/babalint" }), chosen);
});

test("a relative setting needs a trusted folder", () => {
  assert.equal(find({ setting: "my tools/babalint", trustedFolder: root }), chosen);
  assert.throws(() => find({ setting: "my tools/babalint" }), /no trusted folder/);
});

test("a wrong setting is reported, not passed over", () => {
  assert.throws(() => find({ setting: missing }), /is not a program\. Correct the setting/);
  assert.throws(() => find({ setting: root }), /is not a program/);
  assert.throws(() => find({ setting: "bablint" }), /is not on PATH/);
});

test("the working directory never supplies the binary", (t) => {
  const before = process.cwd();
  t.after(() => process.chdir(before));
  process.chdir(path.dirname(installed));
  const relative = ["", ".", "../installed"].join(path.delimiter);
  assert.throws(() => find({ bundled: missing, searchPath: relative }), /not installed.*babalint\.path/);
  assert.throws(() => find({ setting: "babalint", searchPath: relative }), /is not on PATH/);
});
