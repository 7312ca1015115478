-- `:Babalint board`: one live board, which shows the level that the cursor was last in.

local api = vim.api
local page = require('babalint.board.page')
local server = require('babalint.server')
local source = require('babalint.board.source')
local window = require('babalint.board.window')

local M = {}

---@class babalint.View
---@field buf integer The board's own buffer.
---@field source integer The level's buffer.
---@field board babalint.Board The last board that the server sent.
---@field encoding string
---@field is_stale boolean The text has stopped being a level since.
---@field page babalint.Line[]

---@type babalint.View?
local view

---@param buf integer
---@param client vim.lsp.Client
local function params(buf, client)
  return { uri = vim.uri_from_bufnr(buf), position = source.position(buf, client.offset_encoding) }
end

---@param width integer
local function lay_out(width)
  local name = vim.fs.basename(api.nvim_buf_get_name(view.source))
  return page.lay_out(view.board, { name = name, width = width, is_stale = view.is_stale })
end

--- What the cursor of the current window is on, which must be the board's.
---@return babalint.Span, babalint.Line
local function under_cursor()
  local row, column = unpack(api.nvim_win_get_cursor(0))
  local line = view.page[row] or { spans = {} }
  return page.span_at(line, column) or {}, line
end

--- Columns shift as the picture changes, so a user in the board is kept on their tile. Otherwise
--- the board's cursor goes to the selected tile, which scrolls a large board to it.
local function draw()
  local is_inside = view and view.buf == api.nvim_get_current_buf()
  local win = is_inside and api.nvim_get_current_win() or view and vim.fn.win_findbuf(view.buf)[1]
  if not win or not api.nvim_buf_is_valid(view.source) then
    return
  end
  local tile = is_inside and under_cursor().tile
  view.page = lay_out(api.nvim_win_get_width(win))
  window.draw(view.buf, view.page)
  local cursor = page.find_label(view.page, function(span)
    return span.tile == tile or (not is_inside and span.is_selected)
  end)
  if cursor then
    api.nvim_win_set_cursor(win, cursor)
  end
end

---@param buf integer
---@param board? babalint.Board
---@param client vim.lsp.Client
local function receive(buf, board, client)
  if not view then
    return
  elseif board and (buf == view.source or buf == api.nvim_get_current_buf()) then
    view.source, view.board, view.encoding, view.is_stale = buf, board, client.offset_encoding, false
    draw()
  elseif buf == view.source then
    view.is_stale = true
    draw()
  end
end

local ask = server.asker('babalint/board', params, receive)

--- Redraws the board, if one is open and this buffer is its business.
---@param buf integer
function M.update(buf)
  if view and (buf == view.source or buf == api.nvim_get_current_buf()) then
    ask(buf)
  end
end

local function close()
  if view then
    api.nvim_buf_delete(view.buf, { force = true })
  end
end

local function jump()
  local span, line = under_cursor()
  local targets = span.targets or line.targets or {}
  if view.is_stale or not server.client(view.source) then
    server.warn('the board is out of date')
  elseif #targets > 0 then
    source.jump(view.source, targets[math.min(vim.v.count1, #targets)].start, view.encoding)
  end
end

local function follow()
  local group = api.nvim_create_augroup('babalint.board', {})
  api.nvim_create_autocmd({ 'BufEnter', 'CursorMoved', 'CursorMovedI' }, {
    group = group,
    callback = function(args)
      M.update(args.buf)
    end,
  })
  api.nvim_create_autocmd('WinResized', { group = group, callback = draw })
  api.nvim_create_autocmd({ 'BufDelete', 'BufWipeout' }, {
    group = group,
    callback = vim.schedule_wrap(function()
      if view and not api.nvim_buf_is_loaded(view.source) then
        close()
      end
    end),
  })
  api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = view.buf,
    callback = function()
      view = nil
      api.nvim_del_augroup_by_id(group)
    end,
  })
end

---@param buf integer
---@param board babalint.Board
---@param encoding string
---@param modifiers table
local function create(buf, board, encoding, modifiers)
  close()
  local own = window.create_buffer()
  view = { buf = own, source = buf, board = board, encoding = encoding, is_stale = false, page = {} }
  vim.keymap.set('n', '<CR>', jump, { buffer = own, desc = 'Go to the text of what is under the cursor' })
  vim.keymap.set('n', 'q', close, { buffer = own, nowait = true, desc = 'Close the board' })
  follow()
  local size = { width = page.picture_width(board), height = #lay_out(api.nvim_win_get_width(0)) }
  local is_open, problem = pcall(window.split, own, size, modifiers)
  if is_open then
    draw()
  else
    close()
    server.warn('cannot open the board: ' .. problem)
  end
end

--- The level that a command is about: in the board that is the board's, and else the current buffer.
---@return integer buf
function M.subject()
  local buf = api.nvim_get_current_buf()
  return view and view.buf == buf and view.source or buf
end

--- Opens the board, and leaves the cursor in the text. If it is already open, goes into it.
---@param modifiers? { vertical?: boolean, horizontal?: boolean }
function M.open(modifiers)
  local buf = M.subject()
  if view and view.source == buf and vim.fn.bufwinid(view.buf) > 0 then
    api.nvim_set_current_win(vim.fn.bufwinid(view.buf))
    return
  end
  local client = server.require_client(buf)
  if client then
    server.request(client, buf, 'babalint/board', params(buf, client), function(err, board)
      if not board then
        server.warn(err and err.message or server.NO_LEVEL)
      elseif api.nvim_buf_is_loaded(buf) then
        create(buf, board, client.offset_encoding, modifiers or {})
        -- The text or the cursor may have changed while the reply was on its way.
        M.update(buf)
      end
    end)
  end
end

--- Opens the board of the level at a position, as a code lens asks.
---@param buf integer
---@param position lsp.Position
function M.open_at(buf, position)
  local client = server.require_client(buf)
  if client then
    source.jump(buf, position, client.offset_encoding)
    M.open()
  end
end

return M
