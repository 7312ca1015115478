-- What the board shows, and keeps its window up to date with it.

local api = vim.api
local Window = require('babalint.board.window')
local page = require('babalint.board.page')
local picture = require('babalint.board.picture')
local server = require('babalint.server')
local text = require('babalint.board.text')

--- A game on the board, or a replay that is stepped through.
---@class babalint.Game
---@field frame babalint.Frame
---@field tape string The frame's moves, and those that can be redone or are yet to come.
---@field pitch integer The width of a tile at the start.

---@class babalint.View
---@field window babalint.Window
---@field source integer The level's buffer.
---@field board babalint.Board The last board that the server sent.
---@field is_stale boolean The text has stopped being a level since.
---@field page babalint.Line[]
---@field serial integer Goes up with each answer that a key waits for. What was asked before is dropped.
---@field game? babalint.Game
---@field brush? string
---@field focus? babalint.Cell Of a huge board, the part around it is drawn.
---@field anchor? babalint.Cell In Visual mode, the corner that the cursor is not on.
---@field held? babalint.Held
---@field on_draw fun(view: babalint.View)
---@field private paused table<string, babalint.Game> The games of the levels that are not shown.
---@field private is_new boolean The level has not been drawn yet.
local View = {}
View.__index = View

---@param source integer
---@param board babalint.Board
---@param on_draw fun(view: babalint.View)
---@return babalint.View
function View.new(source, board, on_draw)
  local view = { window = Window.new(), source = source, board = board, on_draw = on_draw }
  return setmetatable(
    vim.tbl_extend('error', view, { is_stale = false, is_new = true, page = {}, serial = 0, paused = {} }),
    View
  )
end

---@return boolean
function View:is_open()
  return api.nvim_buf_is_valid(self.window.buf) and api.nvim_buf_is_loaded(self.source)
end

---@return boolean
function View:is_current()
  return api.nvim_get_current_buf() == self.window.buf
end

--- The parameters of a request about the level that is shown.
---@param asked? table
---@return table
function View:params(asked)
  local level = { uri = vim.uri_from_bufnr(self.source), level = self.board.level }
  return vim.tbl_extend('force', level, { columns = self.window:room(), focus = self.focus }, asked or {})
end

--- Asks about the level and waits. A refusal is shown, and gives nil.
---@param method string
---@param asked? table
---@return any
function View:ask(method, asked)
  self.serial = self.serial + 1
  return server.await(self.source, method, self:params(asked))
end

--- The part of a tile that the board's cursor is on.
---@return babalint.Span?
function View:span()
  local win = self.window:id()
  return win and picture.span_at(self.page, api.nvim_win_get_cursor(win))
end

---@return babalint.Cell?
function View:cell()
  return (self:span() or {}).cell
end

--- Columns shift as the picture changes, so the cursor is put back on its tile. While the user is in
--- the text it goes to the selected tile, and in play to YOU, which scrolls a large board there.
---@private
---@param before? babalint.Cell
---@return babalint.Cell?
function View:cell_to_show(before)
  if self.game then
    return self.game.frame.you[1] or before
  end
  local selected = not self:is_current()
    and vim.iter(self.board.objects):find(function(object)
      return object.id == self.board.selected
    end)
  return selected and { selected.x, selected.y } or before or self.is_new and { 0, 0 } or nil
end

--- Puts the cursor on the lines that tell of a replay, or with no `moves`, of the first of its kind.
---@param wanted { kind: string, moves?: string }
function View:go_to_replay(wanted)
  ---@param entry? babalint.ReportLine
  local function fits(entry)
    local replay = entry and entry.replay
    return replay and replay.kind == wanted.kind and replay.moves == (wanted.moves or replay.moves)
  end
  local win = not fits(self:entry()) and self.window:id()
  for row, line in ipairs(win and self.page or {}) do
    if fits(line.entry) then
      return api.nvim_win_set_cursor(win, { row, 2 })
    end
  end
end

--- The shortcut, or the line of the review, under the board's cursor.
---@return babalint.ReportLine?
function View:entry()
  local win = self.window:id()
  return win and (self.page[api.nvim_win_get_cursor(win)[1]] or {}).entry
end

---@param cell? babalint.Cell Where the cursor goes.
function View:draw(cell)
  local window = self.window
  local win = self:is_open() and window:id()
  if not win then
    return
  end
  cell = cell or self:cell_to_show(self:cell())
  local chosen = not cell and (self:entry() or {}).replay
  window.has_text = self.board.version ~= nil
  local tiles = page.tiles(self, window:room())
  local height = #tiles + page.top_height(window.side)
  window:fit_width(text.widest(tiles), self.is_new)
  self.page = page.around(self, tiles, window:width())
  window:draw(self.page)
  window:fit_height({ picture = height, page = #self.page }, self.is_new)
  vim.bo[window.buf].modified = vim.bo[self.source].modified
  local cursor = cell and picture.find(self.page, picture.clamp(self.page, self.board, cell))
  if cursor then
    api.nvim_win_set_cursor(win, cursor)
  elseif chosen then
    -- Lines come and go above it, and `ga` must not meet another way.
    self:go_to_replay(chosen)
  end
  api.nvim_win_call(win, function()
    local is_whole = cursor and height <= api.nvim_win_get_height(win)
    vim.fn.winrestview({ leftcol = 0, topline = (self.is_new or is_whole and self.game) and 1 or nil })
  end)
  self.is_new = false
  self.on_draw(self)
end

--- The heading of a tall board may have scrolled away, so how a game stands is said below too.
function View:announce()
  local win = self.game and self:is_open() and self.window:id()
  if win and vim.fn.line('w0', win) > 1 then
    local sentence = table.concat(page.status(self).parts, '  ')
    api.nvim_echo({ { vim.fn.strcharpart(sentence, 0, vim.v.echospace) } }, false, {})
  end
end

--- Takes the server's answer for a buffer. Each level keeps its game.
---@param source integer
---@param board babalint.Board
---@param cell? babalint.Cell
function View:show(source, board, cell)
  self.is_stale = board.reason ~= nil
  if not self.is_stale then
    if source ~= self.source or board.level ~= self.board.level then
      self.paused[self.source .. ':' .. self.board.level] = self.game
      self.game = self.paused[source .. ':' .. board.level]
      self.is_new, self.focus, self.held, self.page = true, nil, nil, {}
    end
    self.source, self.board = source, board
  end
  self:draw(cell)
end

--- Fetches the board and waits, so that the next key finds what this one did.
---@param cell? babalint.Cell Where the cursor goes.
---@param level? integer
function View:reload(cell, level)
  local board = self:ask('babalint/board', { level = level })
  -- A request that was sent during the wait may be about the level shown before.
  self.serial = self.serial + 1
  if board and self:is_open() then
    self:show(self.source, board, cell)
  end
end

---@param cell babalint.Cell
function View:go_to(cell)
  cell = picture.clamp(self.page, self.board, cell)
  local cursor, win = picture.find(self.page, cell), self.window:id()
  if cursor and win then
    api.nvim_win_set_cursor(win, cursor)
  else
    self.focus = cell
    self:reload(cell)
  end
end

return View
