-- The split that shows a page, and its buffer.

local api = vim.api

local M = {}

local NAMESPACE = api.nvim_create_namespace('babalint.board')

--- The columns that a level's text needs in order to share its window with the board.
local TEXT_WIDTH = 60
local MIN_WIDTH = 44

local WINDOW_OPTIONS = {
  wrap = false,
  number = false,
  relativenumber = false,
  list = false,
  spell = false,
  foldenable = false,
  foldcolumn = '0',
  signcolumn = 'no',
  colorcolumn = '',
  statuscolumn = '',
  winfixwidth = true,
  winfixheight = true,
}

---@return integer buf
function M.create_buffer()
  local buf = api.nvim_create_buf(false, true)
  api.nvim_buf_set_name(buf, 'babalint://board')
  vim.bo[buf].bufhidden = 'wipe'
  vim.bo[buf].undolevels = -1
  vim.bo[buf].modifiable = false
  return buf
end

--- Splits the current window: to the right if both fit, and else below.
---@param buf integer
---@param size { width: integer, height: integer } What the page would like.
---@param modifiers { vertical?: boolean, horizontal?: boolean }
function M.split(buf, size, modifiers)
  local columns, rows = api.nvim_win_get_width(0), api.nvim_win_get_height(0)
  -- A few spare columns, since the picture widens with the cursor's mark and with longer words.
  local width = math.max(size.width + 4, MIN_WIDTH)
  local config = { split = 'below', height = math.max(math.min(size.height, math.floor(rows / 2)), 1) }
  if modifiers.vertical or (not modifiers.horizontal and columns >= width + TEXT_WIDTH) then
    config = { split = 'right', width = math.max(math.min(width, math.floor(columns * 2 / 3)), 1) }
  end
  local win = api.nvim_open_win(buf, false, config)
  for name, value in pairs(WINDOW_OPTIONS) do
    vim.wo[win][0][name] = value
  end
  api.nvim_win_call(win, function()
    vim.bo[buf].filetype = 'babalint-board'
  end)
end

---@param buf integer
---@param page babalint.Line[]
function M.draw(buf, page)
  local texts = vim.tbl_map(function(line)
    return line.text
  end, page)
  vim.bo[buf].modifiable = true
  api.nvim_buf_set_lines(buf, 0, -1, false, texts)
  vim.bo[buf].modifiable = false

  api.nvim_buf_clear_namespace(buf, NAMESPACE, 0, -1)
  for row, line in ipairs(page) do
    for _, span in ipairs(line.spans) do
      for _, group in ipairs({ span.group, span.is_selected and 'BabalintSelected' or nil }) do
        api.nvim_buf_set_extmark(buf, NAMESPACE, row - 1, span.from, { end_col = span.to, hl_group = group })
      end
    end
  end
end

return M
