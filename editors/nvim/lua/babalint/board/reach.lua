-- Shades the tiles that the word under the board's cursor can reach.

local api = vim.api
local cursor = require('babalint.board.cursor')
local picture = require('babalint.board.picture')
local server = require('babalint.server')

local M = {}

local NAMESPACE = api.nvim_create_namespace('babalint.reach')

---@type babalint.View
local shown

--- The last question, and its answer once that has come.
---@type { board?: babalint.Board, cell?: babalint.Cell, tiles?: babalint.Cell[] }
local asked = {}

--- The tile whose words are chosen: the cursor's, or that of the object under the cursor in the text.
---@return babalint.Cell?
local function chosen()
  local is_chosen = shown.board.selected ~= nil
  if shown:is_current() then
    is_chosen = not cursor.is_visual()
  end
  return is_chosen and not shown.game and not shown.is_stale and shown:cell() or nil
end

---@return boolean
local function is_answered()
  return asked.tiles ~= nil and asked.board == shown.board and vim.deep_equal(asked.cell, chosen())
end

local function shade()
  local buf, is_reached = shown.window.buf, {}
  api.nvim_buf_clear_namespace(buf, NAMESPACE, 0, -1)
  for _, cell in ipairs(is_answered() and asked.tiles or {}) do
    is_reached[picture.key(cell)] = true
  end
  for row, line in ipairs(shown.page) do
    for _, span in ipairs(line.spans) do
      if span.cell and is_reached[picture.key(span.cell)] then
        -- Below the colours of the tiles and of the selection.
        local mark = { end_col = span.to, hl_group = 'BabalintReach', priority = 1 }
        api.nvim_buf_set_extmark(buf, NAMESPACE, row - 1, span.from, mark)
      end
    end
  end
end

local ask = server.asker('babalint/reach', function()
  asked = { board = shown.board, cell = shown:is_open() and chosen() or nil }
  return shown:params({ selection = { type = 'cells', cells = { asked.cell or { 0, 0 } } } })
end, function(_, tiles)
  asked.tiles = asked.cell and tiles
  if shown:is_open() then
    shade()
  end
end)

--- No key waits for the answer.
---@param view babalint.View
function M.update(view)
  shown = view
  if view:is_open() then
    shade()
    if chosen() and not is_answered() then
      ask(view.source)
    end
  end
end

return M
