-- Turns inlay hints on in levels, and in no other buffer. Neovim's switch is per buffer, so turning
-- it on for all JSON would also bring up the hints of other servers.

local server = require('babalint.server')

local M = {}

--- For each buffer that is a level: whether its hints were on before it became one.
---@type table<integer, boolean>
local were_on = {}

---@param buf integer
local function are_on(buf)
  return vim.lsp.inlay_hint.is_enabled({ bufnr = buf })
end

--- Acts only when the answer changes, so that a user can still turn hints off in a level.
---@param buf integer
---@param is_level boolean
local function mark(buf, is_level)
  if is_level and were_on[buf] == nil then
    were_on[buf] = are_on(buf)
    vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  elseif not is_level and were_on[buf] ~= nil then
    vim.lsp.inlay_hint.enable(were_on[buf], { bufnr = buf })
    were_on[buf] = nil
  end
end

--- Asks whether the buffer is a level. Lenses are the smallest reply that is null for other files.
M.update = server.asker('textDocument/codeLens', function(buf)
  return { textDocument = { uri = vim.uri_from_bufnr(buf) } }
end, function(buf, lenses)
  mark(buf, lenses ~= nil)
end)

--- Fetches the hints again. Neovim's own refresh skips hidden buffers, and redraws only on an edit.
---@param buf integer
function M.reload(buf)
  if vim.api.nvim_buf_is_loaded(buf) and are_on(buf) then
    vim.lsp.inlay_hint.enable(false, { bufnr = buf })
    vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  end
end

---@param buf integer
function M.forget(buf)
  if were_on[buf] == false and vim.api.nvim_buf_is_loaded(buf) then
    vim.lsp.inlay_hint.enable(false, { bufnr = buf })
  end
  were_on[buf] = nil
end

return M
