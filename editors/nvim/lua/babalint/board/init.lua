-- `:Babalint board`: one live board, which shows the level that the cursor was last in.

local api = vim.api
local View = require('babalint.board.view')
local advice = require('babalint.board.advice')
local attach = require('babalint.attach')
local buffers = require('babalint.buffers')
local cursor = require('babalint.board.cursor')
local keys = require('babalint.board.keys')
local levels = require('babalint.board.levels')
local page = require('babalint.board.page')
local play = require('babalint.board.play')
local reach = require('babalint.board.reach')
local review = require('babalint.board.review')
local server = require('babalint.server')
local source = require('babalint.board.source')
local starter = require('babalint.starter')
local text = require('babalint.board.text')

local M = {}

---@type babalint.View?
local view

--- For each buffer, the view's `serial` when it was last asked about.
---@type table<integer, integer>
local asked_at = {}

--- The level at the cursor while the user is in its text, and else the level that is shown. Only a
--- command takes the board away from a game.
---@param buf integer
---@param client vim.lsp.Client
---@param is_command? boolean
local function params(buf, client, is_command)
  asked_at[buf] = view and view.serial
  if view and buf == view.source and (buf ~= api.nvim_get_current_buf() or view.game and not is_command) then
    return view:params()
  end
  local position = not attach.is_binary_level(buf) and source.position(buf, client.offset_encoding) or nil
  local columns = view and view.window:room() or api.nvim_win_get_width(0)
  return { uri = vim.uri_from_bufnr(buf), position = position, columns = columns }
end

local ask = server.asker('babalint/board', params, function(buf, board)
  if view and asked_at[buf] ~= view.serial then
    M.update(buf)
  elseif view and (buf == view.source or buf == api.nvim_get_current_buf() and not board.reason) then
    local has_lost_level = view.game and buf == view.source and board.level ~= view.board.level
    view:show(buf, has_lost_level and { reason = 'That level is no longer in the file.' } or board)
    play.refresh(view)
  end
end)

--- Redraws the board, if one is open and this buffer is its business.
---@param buf integer
function M.update(buf)
  if view and (buf == view.source or buf == api.nvim_get_current_buf()) then
    ask(buf)
  end
end

function M.refresh()
  if view then
    ask(view.source)
  end
end

local function close()
  if view then
    api.nvim_buf_delete(view.window.buf, { force = true })
  end
end

---@param shown babalint.View
local function listen(shown)
  local group, own = api.nvim_create_augroup('babalint.board', {}), shown.window.buf
  ---@param events string|string[]
  ---@param buf? integer
  ---@param callback fun(event: vim.api.keyset.create_autocmd.callback_args)
  local function on(events, buf, callback)
    api.nvim_create_autocmd(events, { group = group, buffer = buf, nested = true, callback = callback })
  end
  on({ 'BufEnter', 'CursorMoved', 'CursorMovedI' }, nil, function(event)
    M.update(event.buf)
  end)
  on({ 'WinResized', 'FocusGained' }, nil, M.refresh)
  on('VimResized', nil, function()
    shown.window:forget_size()
  end)
  on('BufEnter', own, M.refresh)
  on({ 'CursorMoved', 'ModeChanged' }, own, function()
    cursor.highlight(shown)
    reach.update(shown)
  end)
  -- The board is modified when its level is, so that `:update` and `:x` save it too.
  local function copy_modified()
    local is_modified = shown:is_open() and vim.bo[shown.source].modified
    if vim.bo[own].modified ~= is_modified then
      vim.bo[own].modified = is_modified
    end
  end
  on('BufWritePost', nil, copy_modified)
  -- Neovim 0.13 reports this through OptionSet.
  if vim.fn.exists('##BufModifiedSet') == 1 then
    on('BufModifiedSet', nil, copy_modified)
  else
    api.nvim_create_autocmd('OptionSet', { group = group, pattern = 'modified', callback = copy_modified })
  end
  on('BufWriteCmd', own, function(event)
    if event.match ~= api.nvim_buf_get_name(own) then
      server.warn('the board is saved in its level; use :write with no name')
    elseif not attach.is_binary_level(shown.source) then
      buffers.run(shown.source, vim.v.cmdbang == 1 and 'write!' or 'write')
    end
  end)
  on('BufReadCmd', own, M.refresh)
  on(
    { 'BufDelete', 'BufWipeout', 'BufUnload', 'BufHidden' },
    nil,
    vim.schedule_wrap(function()
      if view == shown and not (shown:is_open() and shown.window:id()) then
        close()
      end
    end)
  )
  on('BufWipeout', own, function()
    view = nil
    api.nvim_del_augroup_by_id(group)
  end)
end

---@param shown babalint.View
local function on_draw(shown)
  keys.bind(shown)
  cursor.highlight(shown)
  reach.update(shown)
  advice.update(shown)
end

--- The board at a buffer's cursor, for a command that the user gave. Says why if there is none.
---@param buf integer
---@return babalint.Board?
local function fetch(buf)
  local client = attach.require_client(buf)
  local board = client and server.await(buf, 'babalint/board', params(buf, client, true))
  if board and board.starter then
    starter.offer(buf, board.starter.text, vim.schedule_wrap(M.open))
    return nil
  elseif board and board.reason then
    return server.warn(board.reason)
  end
  return board
end

--- Shows the level at the cursor of a buffer, and opens the board if this tab has none.
---@param buf integer
---@param modifiers { vertical?: boolean, horizontal?: boolean }
---@return babalint.View?
local function show(buf, modifiers)
  if view and vim.fn.bufwinid(view.window.buf) < 0 then
    close()
  end
  local board = fetch(buf)
  if not board then
    return nil
  elseif view then
    view:show(buf, board)
    play.refresh(view)
    return view
  end
  view = View.new(buf, board, on_draw)
  listen(view)
  local needs = {
    width = text.widest(vim.tbl_map(text.line, board.lines)),
    height = #board.lines + page.top_height('below'),
  }
  local is_open, problem = pcall(view.window.open, view.window, needs, modifiers)
  if not is_open then
    close()
    return server.warn('cannot open the board: ' .. problem)
  end
  -- The picture was drawn for the whole window, and now has a part of it.
  view:show(buf, fetch(buf) or board)
  return view
end

--- The level that a command is about: in the board that is the board's, and else the current buffer.
---@return integer buf
function M.subject()
  return view and view:is_current() and view.source or api.nvim_get_current_buf()
end

--- Goes into the board of the level at the cursor, and opens it if need be.
---@param modifiers? { vertical?: boolean, horizontal?: boolean }
---@return babalint.View?
function M.enter(modifiers)
  local shown = view and view:is_current() and view or show(M.subject(), modifiers or {})
  if shown and not shown:is_current() then
    api.nvim_set_current_win(vim.fn.bufwinid(shown.window.buf))
  end
  return shown
end

--- Opens the board, and leaves the cursor in the text. If it is already open, goes into it.
---@param modifiers? { vertical?: boolean, horizontal?: boolean }
function M.open(modifiers)
  if view and view.source == M.subject() and vim.fn.bufwinid(view.window.buf) > 0 then
    M.enter()
  else
    show(M.subject(), modifiers or {})
  end
end

--- Opens the board of the level at a position, as a code lens asks.
---@param buf integer
---@param position lsp.Position
---@param picks? boolean The line has many levels, so the user picks one.
function M.open_at(buf, position, picks)
  local client = attach.require_client(buf)
  if client then
    source.jump(buf, position, client.offset_encoding)
    local shown = show(buf, {})
    if shown and picks then
      M.enter()
      levels.go_to(shown, '')
    end
  end
end

--- Reviews a level on its board, as a code lens or an action asks.
---@param buf integer
---@param level integer
function M.review(buf, level)
  local shown = show(buf, {}) and M.enter()
  if shown then
    shown:reload(nil, level)
    review.start(shown)
  end
end

--- A binary level has no text to read, so its board opens when it is first entered.
---@param buf integer
function M.greet(buf)
  vim.schedule(function()
    if
      buf == api.nvim_get_current_buf()
      and attach.is_binary_level(buf)
      and not vim.b[buf].babalint_is_greeted
    then
      vim.b[buf].babalint_is_greeted = true
      show(buf, {})
    end
  end)
end

--- Starts a long search of the level at the cursor.
function M.solve()
  local buf = M.subject()
  local board = fetch(buf)
  if board and board.whyUnplayable then
    server.warn(board.whyUnplayable)
  elseif board then
    require('babalint.solve').run(buf, board.level)
  end
end

return M
