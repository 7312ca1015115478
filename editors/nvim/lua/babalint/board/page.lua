-- Lays the server's board out as lines of text, each part with its colour and what Enter finds there.

local inks = require('babalint.inks')

---@class babalint.Stroke
---@field text string
---@field ink string
---@field cell? [integer, integer]

--- The reply to `babalint/board`.
---@class babalint.Board
---@field version integer
---@field level integer
---@field levelCount integer
---@field title? string
---@field width integer
---@field height integer
---@field damaged boolean
---@field lines babalint.Stroke[][]
---@field legend string
---@field objects { id: integer, x: integer, y: integer, range?: lsp.Range }[]
---@field selected? integer
---@field rules { text: string, cancelled: boolean, arrow?: string, range?: lsp.Range }[]
---@field findings { severity: string, code: string, message: string, range?: lsp.Range }[]

---@class babalint.Span
---@field from integer In bytes, from 0.
---@field to integer Exclusive.
---@field group? string
---@field tile? string The `x,y` of the tile that the span is part of.
---@field is_label? boolean It is what the tile holds, and not its padding or outline.
---@field is_selected? boolean
---@field targets? lsp.Range[] Where Enter leads: for a tile, its objects from the top down.

---@class babalint.Line
---@field text string
---@field spans babalint.Span[]
---@field targets? lsp.Range[] Where Enter leads from anywhere on the line.

local M = {}

---@param strokes babalint.Stroke[]
---@return babalint.Line
local function line_of(strokes)
  local texts, spans, from = {}, {}, 0
  for index, stroke in ipairs(strokes) do
    texts[index] = stroke.text:gsub('\n', ' ')
    spans[index] = { from = from, to = from + #stroke.text, group = inks.group(stroke.ink) }
    from = spans[index].to
  end
  return { text = table.concat(texts), spans = spans }
end

---@param parts string[]
---@param separator string
---@param width integer
---@return string[]
local function wrap(parts, separator, width)
  local rows = {}
  for _, part in ipairs(parts) do
    local joined = #rows > 0 and rows[#rows] .. separator .. part
    if joined and vim.api.nvim_strwidth(joined) <= width then
      rows[#rows] = joined
    else
      table.insert(rows, part)
    end
  end
  return rows
end

---@param board babalint.Board
---@param name string
---@param is_stale boolean
local function heading(board, name, is_stale)
  local facts = ('  %d × %d'):format(board.width, board.height)
  if board.levelCount > 1 then
    facts = facts .. (', one of %d levels'):format(board.levelCount)
  end
  local caveat = is_stale and '  (out of date)' or board.damaged and '  (partly read)' or ''
  return line_of({
    { text = board.title or name, ink = 'title' },
    { text = facts, ink = 'note' },
    { text = caveat, ink = 'warning' },
  })
end

---@param board babalint.Board
---@return babalint.Line[]
local function picture(board)
  local tiles = vim.defaulttable(function()
    return { targets = {} }
  end)
  for _, object in ipairs(board.objects) do
    local tile = tiles[object.x .. ',' .. object.y]
    table.insert(tile.targets, object.range)
    tile.is_selected = tile.is_selected or object.id == board.selected
  end
  return vim.tbl_map(function(strokes)
    local line = line_of(strokes)
    for index, stroke in ipairs(strokes) do
      if stroke.cell then
        local span = line.spans[index]
        span.tile = table.concat(stroke.cell, ',')
        span.targets = tiles[span.tile].targets
        span.is_label = stroke.ink ~= 'plain' and stroke.ink ~= 'outline'
        span.is_selected = span.is_label and tiles[span.tile].is_selected
      end
    end
    return line
  end, board.lines)
end

---@param board babalint.Board
---@return babalint.Line[]
local function rules(board)
  return vim.tbl_map(function(rule)
    local line = line_of({
      { text = (rule.arrow or ' ') .. ' ', ink = 'outline' },
      { text = rule.text, ink = rule.cancelled and 'cancelled' or rule.arrow and 'plain' or 'note' },
      { text = rule.cancelled and '  (cancelled)' or '', ink = 'note' },
    })
    line.targets = { rule.range }
    return line
  end, board.rules)
end

---@param board babalint.Board
---@param width integer
---@return babalint.Line[]
local function findings(board, width)
  local lines = {}
  for _, finding in ipairs(board.findings) do
    local label = ('%s[%s]'):format(finding.severity, finding.code)
    local words = vim.list_extend({ label }, vim.split(finding.message, ' '))
    for index, row in ipairs(wrap(words, ' ', width - 2)) do
      local lead = index == 1 and label or '  '
      local rest = index == 1 and row:sub(#label + 1) or row
      local line = line_of({ { text = lead, ink = finding.severity }, { text = rest, ink = 'plain' } })
      line.targets = { finding.range }
      table.insert(lines, line)
    end
  end
  return lines
end

---@param board babalint.Board
---@param width integer
---@return babalint.Line[]
local function legend(board, width)
  local entries = vim.list_extend(vim.split(board.legend, '   '), { '<Enter> go to the text', 'q close' })
  return vim.tbl_map(function(row)
    return line_of({ { text = row, ink = 'note' } })
  end, wrap(entries, '   ', width))
end

--- The columns that the picture takes.
---@param board babalint.Board
---@return integer
function M.picture_width(board)
  return vim.iter(board.lines):fold(0, function(widest, strokes)
    return math.max(widest, vim.api.nvim_strwidth(line_of(strokes).text))
  end)
end

--- Prose is wrapped to `width` here, since the window must not wrap the picture.
---@param board babalint.Board
---@param view { name: string, width: integer, is_stale: boolean }
---@return babalint.Line[]
function M.lay_out(board, view)
  local page = { heading(board, view.name, view.is_stale) }
  local sections = { picture(board), rules(board), findings(board, view.width), legend(board, view.width) }
  for _, section in ipairs(sections) do
    if #section > 0 then
      table.insert(page, line_of({}))
      vim.list_extend(page, section)
    end
  end
  return page
end

---@param line babalint.Line
---@param column integer In bytes, from 0.
---@return babalint.Span?
function M.span_at(line, column)
  return vim.iter(line.spans):find(function(span)
    return span.from <= column and column < span.to
  end)
end

--- Where a tile's label starts, as a window's cursor.
---@param page babalint.Line[]
---@param is_wanted fun(span: babalint.Span): boolean?
---@return [integer, integer]?
function M.find_label(page, is_wanted)
  for row, line in ipairs(page) do
    for _, span in ipairs(line.spans) do
      if span.is_label and is_wanted(span) then
        return { row, span.from }
      end
    end
  end
end

return M
