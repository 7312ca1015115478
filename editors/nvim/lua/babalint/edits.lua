-- Applies a gesture's edits to a level's buffer as one undo step. The part that goes to the config,
-- such as a mark that moves with its tile, is undone, redone and saved along with the level.

local api = vim.api
local server = require('babalint.server')

local M = {}

--- An undo step of a level, and the config's states on either side of it.
---@class babalint.Link
---@field step integer
---@field config integer
---@field before integer
---@field after integer

---@type table<integer, babalint.Link[]>
local links = {}

--- Runs a command in a buffer, and shows its error plainly.
---@param buf integer
---@param command string
---@return boolean has_worked
local function run_in(buf, command)
  local has_worked, problem
  api.nvim_buf_call(buf, function()
    has_worked, problem = pcall(api.nvim_command, command)
  end)
  if not has_worked then
    server.warn((tostring(problem):gsub('^.-(E%d+:)', '%1')))
  end
  return has_worked
end

---@param buf integer
---@return integer
local function state_of(buf)
  return vim.fn.undotree(buf).seq_cur
end

--- Neovim sends a buffer's changes after a pause, or ahead of a request for that buffer.
---@param config integer
local function flush(config)
  if server.client(config) then
    server.await(config, 'babalint/reads', { uri = vim.uri_from_bufnr(config) })
  end
end

--- Brings the config in step with what is undone and redone in a level. A config that has been
--- edited since is left as it is.
---@param buf integer
local function keep_in_step(buf)
  local tree, is_done = vim.fn.undotree(buf), {}
  for _, entry in ipairs(tree.entries) do
    is_done[entry.seq] = entry.seq <= tree.seq_cur
  end
  local oldest = #tree.entries >= vim.go.undolevels and tree.entries[1] and tree.entries[1].seq or 0
  ---@param link babalint.Link
  local function move(link, from, to)
    if link.step >= oldest and api.nvim_buf_is_loaded(link.config) and state_of(link.config) == from then
      run_in(link.config, 'silent undo ' .. to)
      flush(link.config)
    end
  end
  for link in vim.iter(links[buf] or {}):rev() do
    if not is_done[link.step] then
      move(link, link.after, link.before)
    end
  end
  for _, link in ipairs(links[buf] or {}) do
    if is_done[link.step] then
      move(link, link.before, link.after)
    end
  end
end

--- Saves a config or a word list that an action has edited, so that CI sees what the editor does.
---@param buf integer
function M.save_settings(buf)
  if api.nvim_buf_is_loaded(buf) and vim.bo[buf].modified and run_in(buf, 'silent write') then
    server.tell('saved ' .. vim.fn.fnamemodify(api.nvim_buf_get_name(buf), ':~:.'))
  end
end

---@param buf integer
---@param link babalint.Link
local function remember(buf, link)
  if not links[buf] then
    links[buf] = {}
    local group = api.nvim_create_augroup('babalint.edits.' .. buf, {})
    ---@param event string
    ---@param callback fun()
    local function on(event, callback)
      api.nvim_create_autocmd(event, { group = group, buffer = buf, nested = true, callback = callback })
    end
    on('TextChanged', function()
      keep_in_step(buf)
    end)
    on('BufWritePost', function()
      keep_in_step(buf)
      for _, each in ipairs(links[buf]) do
        local state = api.nvim_buf_is_loaded(each.config) and state_of(each.config)
        if (state == each.before or state == each.after) and vim.bo[each.config].modified then
          run_in(each.config, 'silent write')
        end
      end
    end)
    on('BufUnload', function()
      links[buf] = nil
      api.nvim_del_augroup_by_id(group)
    end)
  end
  table.insert(links[buf], link)
end

---@param buf integer
---@param edits lsp.TextEdit[]
---@param encoding string
local function apply_step(buf, edits, encoding)
  -- Setting the option closes the undo step, which keys from a macro would not do.
  local close_step = 'let &l:undolevels = &l:undolevels'
  run_in(buf, close_step)
  vim.lsp.util.apply_text_edits(edits, buf, encoding)
  run_in(buf, close_step)
end

---@param buf integer The level's buffer.
---@param edited babalint.Edited
---@return boolean is_applied
function M.apply(buf, edited)
  local client = server.client(buf)
  local config = edited.config and vim.uri_to_bufnr(edited.config.uri)
  if config then
    vim.fn.bufload(config)
    vim.bo[config].buflisted = true
  end
  if
    not client
    or #edited.edits > 0 and not vim.bo[buf].modifiable
    or config and not vim.bo[config].modifiable
  then
    server.warn(client and "cannot make changes, 'modifiable' is off" or server.NOT_RUNNING)
    return false
  end
  apply_step(buf, edited.edits, client.offset_encoding)
  if config then
    local before = state_of(config)
    vim.lsp.buf_attach_client(config, client.id)
    apply_step(config, edited.config.edits, client.offset_encoding)
    flush(config)
    if #edited.edits == 0 then
      M.save_settings(config)
    else
      remember(buf, { step = state_of(buf), config = config, before = before, after = state_of(config) })
    end
  end
  return true
end

---@param buf integer
---@param command 'undo'|'redo'
---@param count integer
function M.travel(buf, command, count)
  local start = state_of(buf)
  for _ = 1, math.min(count, vim.fn.undotree(buf).seq_last) do
    if not run_in(buf, 'silent ' .. command) then
      return
    end
  end
  if state_of(buf) == start then
    server.tell('there is nothing to ' .. command)
  end
  keep_in_step(buf)
end

---@param buf integer
---@param is_forced boolean
function M.save(buf, is_forced)
  run_in(buf, is_forced and 'write!' or 'write')
end

return M
