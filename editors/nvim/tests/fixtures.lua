-- The texts that the tests write into their temporary folders.

local M = {}

--- A native level with one object a line, the first on line 5.
---@param rows string[] Tiles between spaces: `.` is empty, `BABA` a word, `baba+rock` a stack.
---@return string
function M.level(rows)
  local objects = {}
  for y, row in ipairs(rows) do
    for x, tile in ipairs(vim.split(row, ' ')) do
      for name in tile:gmatch('[^.+]+') do
        local kind = name:find('^%u') and 'text:' .. name or name
        table.insert(objects, ('    {"kind": "%s", "x": %d, "y": %d}'):format(kind, x - 1, y - 1))
      end
    end
  end
  local template = '{\n  "width": %d,\n  "height": %d,\n  "objects": [\n%s\n  ]\n}'
  return template:format(#vim.split(rows[1], ' '), #rows, table.concat(objects, ',\n'))
end

--- The reverse of `level`. A facing follows its name, as in `baba:left`.
---@param level table
---@return string[]
function M.rows(level)
  local tiles, rows = vim.defaulttable(), {}
  for _, object in ipairs(level.objects) do
    local facing = (object.facing or 'right') ~= 'right' and ':' .. object.facing or ''
    table.insert(tiles[object.y][object.x], object.kind:gsub('^text:', '') .. facing)
  end
  for y = 0, level.height - 1 do
    local row = {}
    for x = 0, level.width - 1 do
      table.insert(row, #tiles[y][x] > 0 and table.concat(tiles[y][x], '+') or '.')
    end
    table.insert(rows, table.concat(row, ' '))
  end
  return rows
end

--- Gives a level more keys, on its first line.
---@param level string
---@param keys string
---@return string
function M.with(level, keys)
  return '{' .. keys .. ',' .. level:sub(2)
end

--- As large as a level of the game: 33 by 18, with a wall around it.
function M.full_size()
  local rows = { ('wall '):rep(32) .. 'wall' }
  for y = 2, 17 do
    local start = ({ [2] = 'BABA IS YOU', [4] = 'FLAG IS WIN', [6] = 'WALL IS STOP', [8] = 'baba . .' })[y]
    rows[y] = ('wall %s %s%s wall'):format(start or '. . .', ('. '):rep(27), y == 17 and 'flag' or '.')
  end
  rows[18] = rows[1]
  return M.level(rows)
end

M.CLEAN = M.level({ 'BABA IS YOU .', '. . . .', 'FLAG IS WIN .', 'baba . . flag' })

M.MISSPELT = M.CLEAN:gsub('text:WIN', 'text:WINN')
M.MISSPELT_MESSAGE = 'did you mean WIN?'

M.KEKE_SET = [[
{"levels": [
  {"name": "first", "ascii": "_____\n_B12_\n_F13_\n_b.f_\n_____"},
  {"name": "second", "ascii": "______\n_K12._\n_R13._\n_k..r_\n______"}
]}]]

--- A config that reads the files in `maps/` as grids of characters.
M.GRID_FORMAT = [=[
[[format]]
files = ["maps/*"]
type = "grid"
[format.legend]
"." = ""
B = "text:BABA"
F = "text:FLAG"
I = "text:IS"
W = "text:WIN"
Y = "text:YOU"
b = "baba"
f = "flag"]=]

M.OTHER_JSON = '{\n  "name": "not a level",\n  "width": 3,\n}'

return M
