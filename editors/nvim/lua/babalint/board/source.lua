-- The cursor in a level's text: reads it for the server, and moves it for the board.

local api = vim.api

local M = {}

--- The window of this tab that shows the buffer: the current one, or the last used, or any.
---@param buf integer
---@return integer?
local function window_of(buf)
  local windows = { api.nvim_get_current_win(), vim.fn.win_getid(vim.fn.winnr('#')), vim.fn.bufwinid(buf) }
  return vim.iter(windows):find(function(win)
    return win > 0 and api.nvim_win_get_buf(win) == buf
  end)
end

---@param buf integer
---@param row integer From 0.
local function line_at(buf, row)
  return api.nvim_buf_get_lines(buf, row, row + 1, false)[1] or ''
end

--- A cursor in a line's indent or on its last comma counts as being on what the line holds.
---@param buf integer
---@param encoding string
---@return lsp.Position
function M.position(buf, encoding)
  local win = window_of(buf)
  local row, column = unpack(win and api.nvim_win_get_cursor(win) or api.nvim_buf_get_mark(buf, '"'))
  row = math.max(row - 1, 0)
  local line = line_at(buf, row)
  column = math.max(column, #line:match('^%s*'))
  if column >= #line - 1 and line:sub(-1) == ',' then
    column = math.max(#line - 2, 0)
  end
  return { line = row, character = vim.str_utfindex(line, encoding, column, false) }
end

--- Moves the cursor in the text, if that is on screen, without going there.
---@param buf integer
---@param position lsp.Position
---@param encoding string
function M.show(buf, position, encoding)
  local win = window_of(buf)
  if win then
    local row = math.min(position.line, api.nvim_buf_line_count(buf) - 1)
    local column = vim.str_byteindex(line_at(buf, row), encoding, position.character, false)
    api.nvim_win_set_cursor(win, { row + 1, column })
  end
end

---@param buf integer
---@param position lsp.Position
---@param encoding string
function M.jump(buf, position, encoding)
  api.nvim_set_current_win(window_of(buf) or api.nvim_open_win(buf, false, { split = 'above' }))
  vim.cmd("normal! m'")
  M.show(buf, position, encoding)
  vim.cmd('normal! zv')
end

return M
