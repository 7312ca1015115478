-- Turns inlay hints on in levels, and in no other buffer. Neovim's switch is per buffer, so turning
-- it on for all JSON would also bring up the hints of other servers.

local server = require('babalint.server')

local M = {}

local NAMESPACE = vim.api.nvim_create_namespace('babalint.rules')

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
local function switch_hints(buf, is_level)
  if is_level and were_on[buf] == nil then
    were_on[buf] = are_on(buf)
    vim.lsp.inlay_hint.enable(true, { bufnr = buf })
  elseif not is_level and were_on[buf] ~= nil then
    vim.lsp.inlay_hint.enable(were_on[buf], { bufnr = buf })
    were_on[buf] = nil
  end
end

--- A long level has lenses that list its rules at its top. Neovim shows no lenses unless it is told to,
--- so these are drawn here.
---@param buf integer
---@param lenses lsp.CodeLens[]
local function list_rules(buf, lenses)
  vim.api.nvim_buf_clear_namespace(buf, NAMESPACE, 0, -1)
  local shows_lenses = vim.lsp.codelens.is_enabled and vim.lsp.codelens.is_enabled({ bufnr = buf })
  for _, lens in ipairs(are_on(buf) and not shows_lenses and lenses or {}) do
    if lens.data == 'rules' then
      local mark = { virt_text = { { lens.command.title, 'LspInlayHint' } }, strict = false }
      vim.api.nvim_buf_set_extmark(buf, NAMESPACE, lens.range.start.line, 0, mark)
    end
  end
end

--- Asks whether the buffer is a level. Lenses are the smallest reply that is null for other files.
M.update = server.asker('textDocument/codeLens', function(buf)
  return { textDocument = { uri = vim.uri_from_bufnr(buf) } }
end, function(buf, lenses)
  switch_hints(buf, lenses ~= nil)
  list_rules(buf, lenses or {})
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
  if vim.api.nvim_buf_is_loaded(buf) then
    list_rules(buf, {})
  end
  if were_on[buf] == false and vim.api.nvim_buf_is_loaded(buf) then
    vim.lsp.inlay_hint.enable(false, { bufnr = buf })
  end
  were_on[buf] = nil
end

return M
