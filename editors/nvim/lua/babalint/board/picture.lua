-- The tiles of the server's picture: sets them as lines, and finds them again on a page.

local text = require('babalint.board.text')

local M = {}

---@param cell babalint.Cell
---@return string
function M.key(cell)
  return cell[1] .. ',' .. cell[2]
end

---@param lines babalint.Stroke[][]
---@param tiles table<string, { targets?: lsp.Range[], group?: string, mark?: string }> By `key`.
---@return babalint.Line[]
function M.lines(lines, tiles)
  return vim.tbl_map(function(strokes)
    local line = text.line(strokes)
    for index, stroke in ipairs(strokes) do
      if stroke.cell then
        local span, tile = line.spans[index], tiles[M.key(stroke.cell)] or {}
        span.targets = tile.targets
        span.is_label = stroke.ink ~= 'plain' and stroke.ink ~= 'outline'
        span.group = span.is_label and tile.group or span.group
        span.mark = span.is_label and tile.mark or nil
      end
    end
    return line
  end, lines)
end

--- How wide each column of tiles is, by its x.
---@param lines babalint.Stroke[][]
---@return table<integer, integer>
local function column_widths(lines)
  local widths = {}
  for _, strokes in ipairs(lines) do
    local row = {}
    for _, stroke in ipairs(strokes) do
      local x = stroke.cell and stroke.cell[1]
      if x then
        row[x] = (row[x] or 0) + text.width(stroke.text)
        widths[x] = math.max(widths[x] or 0, row[x])
      end
    end
  end
  return widths
end

--- The width of the widest tile.
---@param lines babalint.Stroke[][]
---@return integer
function M.pitch(lines)
  return math.max(0, unpack(vim.tbl_values(column_widths(lines))))
end

--- A column is as wide as what it holds, so the board would twitch as things move. This widens
--- all columns to `pitch`, or as near to it as there is room for.
---@param lines babalint.Stroke[][]
---@param pitch integer
---@param room integer
---@return babalint.Stroke[][]
function M.steadied(lines, pitch, room)
  local widths = column_widths(lines)
  local numbers = vim.split(lines[1] and text.line(lines[1]).text or '', ' +', { trimempty = true })
  -- A compact picture is even already, and does not number every column.
  if #numbers ~= vim.tbl_count(widths) or not lines[2] then
    return lines
  end
  local margin = text.width(lines[2][1].text)
  local function added(least)
    return vim.iter(vim.tbl_values(widths)):fold(0, function(sum, width)
      return sum + math.max(least - width, 0)
    end)
  end
  local spare = room - text.widest(vim.tbl_map(text.line, lines)) - 1
  while added(pitch) > math.max(spare, 0) do
    pitch = pitch - 1
  end
  if added(pitch) == 0 then
    return lines
  end
  local header, steadied = (' '):rep(margin), {}
  for index, x in ipairs(vim.fn.sort(vim.tbl_keys(widths), 'n')) do
    header = header .. ' ' .. numbers[index] .. (' '):rep(math.max(pitch, widths[x]) - #numbers[index] - 1)
  end
  steadied[1] = { { text = header:gsub(' +$', ''), ink = 'axis' } }
  for row = 2, #lines do
    steadied[row] = {}
    for index, stroke in ipairs(lines[row]) do
      local following = lines[row][index + 1]
      table.insert(steadied[row], stroke)
      if stroke.cell and following and not vim.deep_equal(following.cell, stroke.cell) then
        table.insert(steadied[row], { text = (' '):rep(pitch - widths[stroke.cell[1]]), ink = 'plain' })
      end
    end
  end
  return steadied
end

--- The part of a tile at a cursor. In a row's margin, or past its end, it is the nearest.
---@param page babalint.Line[]
---@param cursor [integer, integer]
---@return babalint.Span?
function M.span_at(page, cursor)
  local nearest
  for _, span in ipairs(page[cursor[1]] and page[cursor[1]].spans or {}) do
    if span.cell and (not nearest or span.from <= cursor[2]) then
      nearest = span
    end
  end
  return nearest
end

--- Where a tile's label starts, as a window's cursor.
---@param page babalint.Line[]
---@param cell babalint.Cell
---@return [integer, integer]?
function M.find(page, cell)
  for row, line in ipairs(page) do
    for _, span in ipairs(line.spans) do
      if span.is_label and span.cell[1] == cell[1] and span.cell[2] == cell[2] then
        return { row, span.from }
      end
    end
  end
end

--- The cell nearest to `cell` that is on the board, or drawn beside it.
---@param page babalint.Line[]
---@param board babalint.Board
---@param cell babalint.Cell
---@return babalint.Cell
function M.clamp(page, board, cell)
  local least, most = { 0, 0 }, { math.max(board.width - 1, 0), math.max(board.height - 1, 0) }
  for _, line in ipairs(page) do
    for _, span in ipairs(line.spans) do
      for axis, at in ipairs(span.cell or {}) do
        least[axis], most[axis] = math.min(least[axis], at), math.max(most[axis], at)
      end
    end
  end
  return { math.min(math.max(cell[1], least[1]), most[1]), math.min(math.max(cell[2], least[2]), most[2]) }
end

return M
