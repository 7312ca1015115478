-- Applies the server's edits to a level and its config, and undoes them.

local buffers = require('babalint.buffers')
local config_changes = require('babalint.config_changes')
local server = require('babalint.server')

local M = {}

--- Asks the server what a gesture changes, and makes that one undo step. A refusal is shown.
---@param buf integer The level's buffer.
---@param level integer
---@param gesture table
---@return babalint.Edited?
function M.make(buf, level, gesture)
  local client = server.client(buf)
  local version = client and client.attached_buffers[buf] and vim.lsp.util.buf_versions[buf]
  local params = { uri = vim.uri_from_bufnr(buf), level = level, version = version, gesture = gesture }
  ---@type babalint.Edited?
  local edited = server.await(buf, 'babalint/edit', params)
  if not (client and edited) then
    return nil
  end
  local config = edited.config
  local is_locked = #edited.edits > 0 and not vim.bo[buf].modifiable
  if is_locked or config and not config_changes.is_modifiable(config) then
    return server.warn("cannot make changes, 'modifiable' is off")
  end
  buffers.edit(buf, edited.edits, client.offset_encoding)
  if config then
    config_changes.apply(config, client, buf)
  end
  if edited.note then
    local is_unsaved = (gesture.type == 'store' or gesture.type == 'accept') and vim.bo[buf].modified
    server.tell(edited.note .. (is_unsaved and ' Save the level to keep it.' or ''))
  end
  return edited
end

---@param buf integer
---@param command 'undo'|'redo'
---@param count integer
function M.travel(buf, command, count)
  local start = buffers.undo_step(buf)
  for _ = 1, math.min(count, vim.fn.undotree(buf).seq_last) do
    if not buffers.run(buf, 'silent ' .. command) then
      return
    end
  end
  if buffers.undo_step(buf) == start then
    server.tell('there is nothing to ' .. command)
  end
  config_changes.follow(buf)
end

return M
