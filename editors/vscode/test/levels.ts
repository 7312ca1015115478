// Levels for tests. They are built in code because many are faulty on purpose.

import { deflateSync } from "node:zlib";

export interface Level {
  width: number;
  height: number;
  objects: { kind: string; x: number; y: number }[];
}

/** From rows of names: upper case is a word, `.` is an empty tile and `+` makes a stack. */
export function grid(...rows: string[]): Level {
  const tiles = rows.map((row) => row.trim().split(/\s+/));
  const objects = tiles.flatMap((row, y) =>
    row.flatMap((tile, x) =>
      tile === "." ? [] : tile.split("+").map((name) => ({ kind: kindOf(name), x, y })),
    ),
  );
  return { width: tiles[0]?.length ?? 0, height: tiles.length, objects };
}

function kindOf(name: string): string {
  return name === name.toUpperCase() ? `text:${name}` : name;
}

/** One object a line, the first on line 5. */
export function levelText({ width, height, objects }: Level): string {
  const lines = objects.map(
    ({ kind, x, y }) => `    {"kind": ${JSON.stringify(kind)}, "x": ${x}, "y": ${y}}`,
  );
  return `{\n  "width": ${width},\n  "height": ${height},\n  "objects": [\n${lines.join(",\n")}\n  ]\n}\n`;
}

/** The game's `.l` and `.ld` of a board without stacks, of up to 13 kinds. */
export function gameFiles(
  name: string,
  { width, height, objects }: Level,
): [board: Buffer, metadata: string] {
  const kinds = [...new Set(objects.map(({ kind }) => kind))];
  const tiles = new Uint16Array((width + 2) * (height + 2)).fill(0xffff);
  for (const { kind, x, y } of objects) tiles[(y + 1) * (width + 2) + x + 1] = 3072 + kinds.indexOf(kind);
  const stream = deflateSync(tiles);
  const bytes = (text: string) => Buffer.from(text, "latin1");
  const numbers = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
  const board = Buffer.concat([
    bytes("ACHTUNG!\x05\x01MAP \x02\0\0\0\0\0LAYR\0\0\0\0\x01\0"),
    numbers(width + 2, height + 2),
    Buffer.alloc(32),
    bytes("\x02MAIN"),
    numbers(stream.length),
    stream,
    bytes("DATA\x01\0\0\0\0\x03\0\0\0odd"),
  ]);
  const types: Partial<Record<string, number>> = { "text:IS": 1, "text:YOU": 2, "text:WIN": 2 };
  const slots = kinds.map((kind, index) => {
    const detail = kind.startsWith("text:") ? `type=${types[kind] ?? 0}` : "unittype=object";
    // Outside its own slot, IS takes only nouns unless it is told otherwise.
    const takes = kind === "text:IS" ? ["argtype=0,2,"] : [];
    const fields = [`name=${kind.replace(":", "_").toLowerCase()}`, detail, ...takes];
    return fields.map((field) => `object${120 + index}_${field}\n`).join("");
  });
  return [board, `[general]\nname=${name}\n[tiles]\n${slots.join("")}`];
}
