-- Lays out the level's shortcuts and its review.

local text = require('babalint.board.text')

local M = {}

--- Adds a line of the server's, with the keys that act on it.
---@param lines babalint.Line[]
---@param entry babalint.ReportLine
---@param width integer
local function add(lines, entry, width)
  local keys = entry.replay and '<Enter> watch' .. (entry.replay.canAccept and '   ga accept' or '') or ''
  local rows = text.wrap(vim.split(entry.text, ' '), ' ', width - 4)
  if keys ~= '' and text.width(rows[#rows] .. keys) + 7 > width then
    table.insert(rows, '')
  end
  for index, row in ipairs(rows) do
    local gap = row ~= '' and keys ~= '' and '   ' or ''
    local line = text.line({
      { text = (index == 1 and '  ' or '    ') .. row, ink = 'plain' },
      { text = index == #rows and gap .. keys or '', ink = 'note' },
    })
    line.entry = entry
    table.insert(lines, line)
  end
end

---@param sections { heading: string, lines: babalint.ReportLine[] }[]
---@param width integer
---@return babalint.Line[]
local function laid_out(sections, width)
  local lines = {}
  for _, section in ipairs(sections) do
    vim.list_extend(lines, text.prose({ section.heading }, 'title', width))
    for _, entry in ipairs(section.lines) do
      add(lines, entry, width)
    end
  end
  return lines
end

---@param board babalint.Board
---@param width integer
---@return babalint.Line[]
function M.shortcuts(board, width)
  local section = { heading = 'Shortcuts', lines = board.shortcuts }
  return #board.shortcuts > 0 and laid_out({ section }, width) or {}
end

---@param board babalint.Board
---@param width integer
---@return babalint.Line[]
function M.review(board, width)
  return laid_out(board.review and board.review.sections or {}, width)
end

return M
