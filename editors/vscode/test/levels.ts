// Levels for tests. They are built in code because many are faulty on purpose.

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
