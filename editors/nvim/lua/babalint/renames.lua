-- When a level is renamed, the server forgets its old name, and its entries in babalint.toml follow it.

local api = vim.api
local config_changes = require('babalint.config_changes')
local server = require('babalint.server')

local M = {}

--- `:saveas` and `:file` change a buffer's name too, but the old file stays, and keeps its entries.
---@param buf integer
---@param old string
local function move_entries(buf, old)
  local client = api.nvim_buf_is_loaded(buf) and server.client(buf)
  if not client or vim.uv.fs_stat(old) then
    return
  end
  local params = { oldUri = vim.uri_from_fname(old), newUri = vim.uri_from_bufnr(buf) }
  local moved = server.await(buf, 'babalint/renamed', params) or {}
  if moved.config then
    config_changes.apply(moved.config, client)
  elseif moved.note then
    server.warn(moved.note)
  end
end

---@param group integer
function M.listen(group)
  ---@type table<integer, { path: string, attached_to?: integer }>
  local before = {}
  api.nvim_create_autocmd('BufFilePre', {
    group = group,
    callback = function(event)
      local client = server.client(event.buf)
      local attached_to = client and client.attached_buffers[event.buf] and client.id
      before[event.buf] = client and { path = api.nvim_buf_get_name(event.buf), attached_to = attached_to }
      if attached_to then
        vim.lsp.buf_detach_client(event.buf, attached_to)
      end
    end,
    nested = true,
  })
  api.nvim_create_autocmd('BufFilePost', {
    group = group,
    callback = function(event)
      local old = before[event.buf]
      before[event.buf] = nil
      if old and old.attached_to then
        vim.lsp.buf_attach_client(event.buf, old.attached_to)
      end
      if old then
        vim.schedule(function()
          move_entries(event.buf, old.path)
        end)
      end
    end,
    nested = true,
  })
end

return M
