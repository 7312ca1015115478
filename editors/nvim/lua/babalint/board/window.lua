-- The split that shows a page. It takes the size that the picture needs, until the user sizes it.

local api = vim.api

---@class babalint.Window
---@field buf integer
---@field side? 'right'|'below'
---@field has_text? boolean The level's own window is worth some room, unlike a binary level's.
---@field private size? integer The width or height that it was last given here.
local Window = {}
Window.__index = Window

local NAMESPACE = api.nvim_create_namespace('babalint.board')

--- What a level's text should keep when it shares its window with the board.
local TEXT_WIDTH, TEXT_HEIGHT = 60, 4
local MIN_WIDTH = 44
local RULES_HEIGHT = 10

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
  sidescrolloff = 0,
  winfixwidth = true,
  winfixheight = true,
}

---@return babalint.Window
function Window.new()
  local buf = api.nvim_create_buf(false, true)
  api.nvim_buf_set_name(buf, 'babalint://board')
  vim.bo[buf].buftype = 'acwrite'
  vim.bo[buf].undolevels = -1
  vim.bo[buf].modifiable = false
  return setmetatable({ buf = buf }, Window)
end

--- Nil when the board is not on screen.
---@return integer?
function Window:id()
  if api.nvim_get_current_buf() == self.buf then
    return api.nvim_get_current_win()
  end
  return vim.fn.win_findbuf(self.buf)[1]
end

--- Splits the current window: to the right if both fit, or if only that shows all rows; else below.
---@param needs { width: integer, height: integer } What the picture takes.
---@param modifiers { vertical?: boolean, horizontal?: boolean }
function Window:open(needs, modifiers)
  local columns, rows = api.nvim_win_get_width(0), api.nvim_win_get_height(0)
  local fits_right = columns >= math.max(needs.width, MIN_WIDTH) + TEXT_WIDTH
    or columns >= MIN_WIDTH + TEXT_WIDTH and needs.height > rows * 2 / 3
  self.side = (modifiers.vertical or not modifiers.horizontal and fits_right) and 'right' or 'below'
  local win = api.nvim_open_win(self.buf, false, { split = self.side })
  for name, value in pairs(WINDOW_OPTIONS) do
    vim.wo[win][0][name] = value
  end
  api.nvim_win_call(win, function()
    vim.bo[self.buf].filetype = 'babalint-board'
  end)
end

--- The columns or rows of the board and the window that it was split from. Nil if the size is
--- not the board's to choose.
---@private
---@param side 'right'|'below'
---@return integer?
function Window:shared(side)
  local win = self:id()
  local measure = side == 'right' and api.nvim_win_get_width or api.nvim_win_get_height
  if not win or self.side ~= side or self.size and self.size ~= measure(win) then
    return nil
  end
  local neighbour = api.nvim_win_call(win, function()
    return vim.fn.win_getid(vim.fn.winnr(side == 'right' and 'h' or 'k'))
  end)
  return neighbour ~= win and measure(win) + measure(neighbour) or nil
end

--- The columns that a picture may take.
---@return integer
function Window:room()
  local shared = self:shared('right')
  return shared and math.max(shared - TEXT_WIDTH, math.ceil(shared * 2 / 3)) or self:width()
end

---@return integer
function Window:width()
  return api.nvim_win_get_width(self:id() or 0)
end

--- Takes charge of the size again, as after the terminal has changed its own.
function Window:forget_size()
  self.size = nil
end

--- Within one level the window only grows, so that it stands still while the level is edited.
---@param width integer
---@param may_shrink boolean
function Window:fit_width(width, may_shrink)
  if self:shared('right') then
    -- A few spare columns, since the picture widens with longer words.
    local least = self.size and not may_shrink and self.size or MIN_WIDTH
    if width > least or least == MIN_WIDTH then
      least = math.max(width + 4, MIN_WIDTH)
    end
    api.nvim_win_set_width(self:id() --[[@as integer]], math.min(least, self:room()))
    self.size = self:width()
  end
end

--- The picture may take nearly all of the height, the first rules most of it, and the rest half.
---@param heights { picture: integer, page: integer }
---@param may_shrink boolean
function Window:fit_height(heights, may_shrink)
  local shared, win = self:shared('below'), self:id()
  if shared and win then
    local height = math.max(shared / 2, math.min(heights.picture + RULES_HEIGHT, shared * 3 / 4))
    height = math.min(heights.page, math.floor(height))
    height = math.max(
      height,
      math.min(heights.picture, shared - (self.has_text and TEXT_HEIGHT or 1)),
      not may_shrink and self.size or 1
    )
    api.nvim_win_set_height(win, height)
    self.size = api.nvim_win_get_height(win)
  end
end

--- Writes only the lines that differ, so that the view and the marks stay where they are.
---@param page babalint.Line[]
function Window:draw(page)
  local buf = self.buf
  local old = api.nvim_buf_get_lines(buf, 0, -1, false)
  vim.bo[buf].modifiable = true
  api.nvim_buf_clear_namespace(buf, NAMESPACE, 0, -1)
  if #old > #page then
    api.nvim_buf_set_lines(buf, #page, -1, false, {})
  end
  for row, line in ipairs(page) do
    if old[row] ~= line.text then
      api.nvim_buf_set_lines(buf, row - 1, row, false, { line.text })
    end
  end
  vim.bo[buf].modifiable = false
  for row, line in ipairs(page) do
    for _, span in ipairs(line.spans) do
      for _, group in ipairs({ span.group, span.mark }) do
        api.nvim_buf_set_extmark(buf, NAMESPACE, row - 1, span.from, { end_col = span.to, hl_group = group })
      end
    end
  end
end

return Window
