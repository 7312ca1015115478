-- Some edits of a level also change babalint.toml: a mark moves with its tile, or a solution is stored.
-- This file makes such a change follow its level through undo, redo, `:edit!` and `:write`.

local api = vim.api
local buffers = require('babalint.buffers')
local server = require('babalint.server')

local M = {}

--- A change of the config, and the level's undo step that it belongs with.
---@class babalint.LinkedPatch: babalint.Patch
---@field step integer

---@class babalint.LevelHistory
---@field uri string The config.
---@field client vim.lsp.Client
---@field all babalint.LinkedPatch[]
---@field in_buffer babalint.Patch[] The patches that the config's buffer has.
---@field on_disk babalint.Patch[] The patches that the config's file has.
---@field saved babalint.Patch[] The patches that belong with the level as it was last saved.

--- By the level's buffer.
---@type table<integer, babalint.LevelHistory>
local histories = {}
local is_saving = false

---@param text string
---@param old string
---@param new string
local function replaced(text, old, new)
  local from, to = text:find(old, 1, true)
  return from and text:sub(1, from - 1) .. new .. text:sub(to + 1) or text
end

--- Takes back the patches that only `from` has, and makes those that only `to` has. One that no
--- longer fits is skipped.
---@param text string
---@param from babalint.Patch[]
---@param to babalint.Patch[]
---@return string
local function repatch(text, from, to)
  for patch in vim.iter(from):rev() do
    text = vim.list_contains(to, patch) and text or replaced(text, patch.after, patch.before)
  end
  for _, patch in ipairs(to) do
    if not vim.list_contains(from, patch) and not text:find(patch.after, 1, true) then
      -- A buffer cannot tell an empty file from one empty line.
      local is_at_end = patch.before == '' or text == '' and patch.before == '\n'
      text = is_at_end and text .. patch.after or replaced(text, patch.before, patch.after)
    end
  end
  return text
end

---@param buf integer
---@return string? text Nil if there is no such file.
local function text_on_disk(buf)
  local path = api.nvim_buf_get_name(buf)
  return vim.uv.fs_stat(path) and buffers.joined(vim.fn.readfile(path)) or nil
end

---@param uri string
---@param client vim.lsp.Client
---@return integer buf
local function load(uri, client)
  local buf = vim.uri_to_bufnr(uri)
  vim.fn.bufload(buf)
  vim.bo[buf].buflisted = true
  vim.lsp.buf_attach_client(buf, client.id)
  return buf
end

--- Sends a config's edits to the server now. The server trusts a buffer over the disk, so one that has
--- no unsaved edits, and that the user has never opened, is closed.
---@param buf integer
local function release(buf)
  if not vim.bo[buf].modified and vim.fn.getbufinfo(buf)[1].lastused == 0 then
    api.nvim_buf_delete(buf, {})
  elseif server.client(buf) then
    -- Neovim sends a buffer's changes after a pause, or ahead of a request for that buffer.
    server.await(buf, 'babalint/reads', { uri = vim.uri_from_bufnr(buf) })
  end
end

--- Puts a text on disk through the buffer, so that Neovim sees no conflict, and keeps the buffer's text.
---@param buf integer
---@param text string
---@return boolean is_saved
local function save_text(buf, text)
  local in_buffer = buffers.text(buf)
  buffers.set_text(buf, text)
  is_saving = true
  local is_saved = buffers.run(buf, 'silent write')
  is_saving = false
  if in_buffer ~= text then
    buffers.set_text(buf, in_buffer)
  end
  return is_saved
end

--- Changes the file by these patches alone. Other edits in the buffer stay unsaved.
---@param buf integer
---@param from babalint.Patch[]
---@param to babalint.Patch[]
local function save_patches(buf, from, to)
  local on_disk = text_on_disk(buf)
  local text = on_disk and repatch(on_disk, from, to) or buffers.text(buf)
  if text ~= on_disk then
    save_text(buf, text)
  elseif text == buffers.text(buf) then
    vim.bo[buf].modified = false
  elseif not vim.deep_equal(from, to) then
    server.warn('save babalint.toml too')
  end
end

--- The patches whose undo steps are not undone.
---@param buf integer
---@return babalint.Patch[]
local function wanted_by(buf)
  local tree, is_done = vim.fn.undotree(buf), { [0] = true }
  for _, entry in ipairs(tree.entries) do
    is_done[entry.seq] = entry.seq <= tree.seq_cur
  end
  local oldest = #tree.entries >= vim.go.undolevels and tree.entries[1] and tree.entries[1].seq or 0
  return vim.tbl_filter(function(patch)
    return is_done[patch.step] or patch.step < oldest
  end, histories[buf].all)
end

--- Gives the config the patches that belong with the level's text, and with the level's file.
---@param history babalint.LevelHistory
---@param wanted babalint.Patch[]
---@param is_level_saved? boolean
local function update(history, wanted, is_level_saved)
  history.saved = is_level_saved and wanted or history.saved
  local must_save = vim.deep_equal(wanted, history.saved) and not vim.deep_equal(history.on_disk, wanted)
  if vim.deep_equal(wanted, history.in_buffer) and not must_save then
    return
  end
  local config = load(history.uri, history.client)
  if vim.bo[config].modified or text_on_disk(config) then
    buffers.set_text(config, repatch(buffers.text(config), history.in_buffer, wanted))
    save_patches(config, history.on_disk, must_save and wanted or history.on_disk)
  end
  history.in_buffer, history.on_disk = wanted, must_save and wanted or history.on_disk
  release(config)
end

--- Brings the config in step with what is undone and redone in a level.
---@param buf integer
function M.follow(buf)
  if histories[buf] then
    update(histories[buf], wanted_by(buf))
  end
end

---@param buf integer
---@param uri string
---@param client vim.lsp.Client
---@return babalint.LevelHistory
local function history_of(buf, uri, client)
  if histories[buf] and histories[buf].uri == uri then
    return histories[buf]
  end
  local history = { uri = uri, client = client, all = {}, in_buffer = {}, on_disk = {}, saved = {} }
  histories[buf] = history
  local group = api.nvim_create_augroup('babalint.config_changes.' .. buf, {})
  ---@param event string
  ---@param only integer?
  ---@param callback fun(event: vim.api.keyset.create_autocmd.callback_args)
  local function on(event, only, callback)
    api.nvim_create_autocmd(event, { group = group, buffer = only, nested = true, callback = callback })
  end
  on('TextChanged', buf, function()
    M.follow(buf)
  end)
  on('BufWritePost', nil, function(event)
    if event.buf == buf and event.match == api.nvim_buf_get_name(buf) then
      update(history, wanted_by(buf), true)
    elseif not is_saving and vim.uri_from_bufnr(event.buf) == uri then
      history.on_disk = history.in_buffer
    end
  end)
  on('BufUnload', buf, function()
    histories[buf] = nil
    api.nvim_del_augroup_by_id(group)
    vim.schedule(function()
      update(history, history.saved)
    end)
  end)
  return history
end

---@param edit babalint.ConfigEdit
---@return boolean
function M.is_modifiable(edit)
  return vim.bo[vim.uri_to_bufnr(edit.uri)].modifiable
end

--- Edits a config. The edit belongs with the undo step that `level` is at, and is saved at once only
--- if that level has no unsaved edits.
---@param edit babalint.ConfigEdit
---@param client vim.lsp.Client
---@param level? integer
function M.apply(edit, client, level)
  local config = load(edit.uri, client)
  buffers.edit(config, edit.edits, client.offset_encoding)
  if level then
    local history = history_of(level, edit.uri, client)
    local patch = vim.tbl_extend('error', edit.patch, { step = buffers.undo_step(level) })
    table.insert(history.all, patch)
    history.in_buffer = vim.list_extend(vim.list_slice(history.in_buffer), { patch })
    update(history, wanted_by(level), not vim.bo[level].modified)
  else
    save_patches(config, {}, { edit.patch })
  end
  if api.nvim_buf_is_loaded(config) then
    release(config)
  end
end

--- Saves a config or a word list that an action has edited, so that CI sees what the editor does.
--- Changes that wait for their levels to be saved are left out.
---@param buf integer
function M.save_settings(buf)
  if not (api.nvim_buf_is_loaded(buf) and vim.bo[buf].modified) then
    return
  end
  local text = buffers.text(buf)
  for _, history in pairs(histories) do
    if history.uri == vim.uri_from_bufnr(buf) then
      text = repatch(text, history.in_buffer, history.on_disk)
    end
  end
  if save_text(buf, text) then
    server.tell('saved ' .. vim.fn.fnamemodify(api.nvim_buf_get_name(buf), ':~:.'))
    release(buf)
  end
end

--- Closes each hidden buffer of a config that has been deleted, or the server would go on using it.
---@param client vim.lsp.Client
function M.close_deleted(client)
  for _, buf in ipairs(vim.tbl_keys(client.attached_buffers)) do
    local path = api.nvim_buf_get_name(buf)
    local is_idle = not vim.bo[buf].modified and #vim.fn.win_findbuf(buf) == 0
    if is_idle and vim.fs.basename(path) == 'babalint.toml' and not vim.uv.fs_stat(path) then
      api.nvim_buf_delete(buf, {})
    end
  end
end

return M
