-- Lines of coloured text, as the board's page is made of.

local inks = require('babalint.inks')

---@class babalint.Span
---@field from integer In bytes, from 0.
---@field to integer Exclusive.
---@field group? string
---@field cell? babalint.Cell The tile that the span is part of.
---@field is_label? boolean It is what the tile holds, and not its padding or outline.
---@field mark? string A second highlight group, for the selected tile and for what is YOU.
---@field targets? lsp.Range[] Where Enter leads: for a tile, its objects from the top down.

---@class babalint.Line
---@field text string
---@field spans babalint.Span[]
---@field targets? lsp.Range[] Where Enter leads from anywhere on the line.
---@field entry? babalint.ReportLine The shortcut, or the line of a review, that it is part of.

local M = {}

M.width = vim.api.nvim_strwidth

---@param strokes babalint.Stroke[]
---@return babalint.Line
function M.line(strokes)
  local texts, spans, from = {}, {}, 0
  for index, stroke in ipairs(strokes) do
    texts[index] = stroke.text:gsub('%c', ' ')
    spans[index] =
      { from = from, to = from + #stroke.text, group = inks.group(stroke.ink), cell = stroke.cell }
    from = spans[index].to
  end
  return { text = table.concat(texts), spans = spans }
end

---@param parts string[]
---@param separator string
---@param width integer
---@return string[]
function M.wrap(parts, separator, width)
  local rows = {}
  for _, part in ipairs(parts) do
    local joined = #rows > 0 and rows[#rows] .. separator .. part
    if joined and M.width(joined) <= width then
      rows[#rows] = joined
    elseif M.width(part) > width and separator ~= ' ' then
      vim.list_extend(rows, M.wrap(vim.split(part, ' '), ' ', width))
    else
      table.insert(rows, part)
    end
  end
  return rows
end

---@param whole string
---@param width integer
---@return string
function M.cut(whole, width)
  local start = vim.fn.strcharpart(whole, 0, width)
  while start ~= '' and M.width(whole) > width and M.width(start) >= width do
    start = vim.fn.slice(start, 0, -1)
  end
  return start == whole and whole or start .. '…'
end

--- Entries in one ink, as many to a line as fit. One that is too long is parted at its spaces.
---@param entries string[]
---@param ink string
---@param width integer
---@return babalint.Line[]
function M.prose(entries, ink, width)
  return vim.tbl_map(function(row)
    return M.line({ { text = row, ink = ink } })
  end, M.wrap(entries, '   ', width))
end

---@param lines babalint.Line[]
---@return integer
function M.widest(lines)
  return vim.iter(lines):fold(0, function(widest, line)
    return math.max(widest, M.width(line.text))
  end)
end

--- Sets one column of lines to the right of another. The left one's lines are reused.
---@param left babalint.Line[]
---@param right babalint.Line[]
---@param column integer Where the right one starts.
---@return babalint.Line[]
function M.beside(left, right, column)
  for row, addition in ipairs(right) do
    local line = left[row] or M.line({})
    local start = line.text .. (' '):rep(column - M.width(line.text))
    for _, span in ipairs(addition.spans) do
      table.insert(line.spans, { from = #start + span.from, to = #start + span.to, group = span.group })
    end
    line.text = start .. addition.text
    left[row] = line
  end
  return left
end

return M
