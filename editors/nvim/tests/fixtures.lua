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

M.CLEAN = M.level({ 'BABA IS YOU .', '. . . .', 'FLAG IS WIN .', 'baba . . flag' })

M.MISSPELT = M.CLEAN:gsub('text:WIN', 'text:WINN')
M.MISSPELT_MESSAGE = 'did you mean WIN?'

M.KEKE_SET = [[
{"levels": [
  {"name": "first", "ascii": "_____\n_B12_\n_F13_\n_b.f_\n_____"},
  {"name": "second", "ascii": "______\n_K12._\n_R13._\n_k..r_\n______"}
]}]]

M.OTHER_JSON = '{\n  "name": "not a level",\n  "width": 3,\n}'

return M
