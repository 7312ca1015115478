-- Offers a small level to start from, in a file that is empty.

local api = vim.api
local buffers = require('babalint.buffers')
local server = require('babalint.server')

local M = {}

local NAMESPACE = api.nvim_create_namespace('babalint.starter')

---@param buf integer
local function is_empty(buf)
  return api.nvim_buf_is_loaded(buf) and api.nvim_buf_line_count(buf) == 1 and buffers.text(buf) == ''
end

local ask = server.asker('babalint/board', function(buf)
  return { uri = vim.uri_from_bufnr(buf) }
end, function(buf, board)
  if board.starter and board.starter.isAmongLevels and is_empty(buf) then
    local remark = { ':Babalint board offers a starter level', 'BabalintNote' }
    api.nvim_buf_set_extmark(buf, NAMESPACE, 0, 0, { id = 1, virt_text = { remark } })
  end
end)

--- Mentions the starter while the file is empty, if it lies where levels do.
---@param buf integer
function M.update(buf)
  if is_empty(buf) then
    ask(buf)
  elseif api.nvim_buf_is_loaded(buf) then
    api.nvim_buf_clear_namespace(buf, NAMESPACE, 0, -1)
  end
end

---@param buf integer
---@param text string
---@param on_filled fun()
function M.offer(buf, text, on_filled)
  local choices = { 'Start with a small starter level', 'Leave it empty' }
  vim.ui.select(choices, { prompt = 'This file is empty:', format_item = tostring }, function(choice)
    if choice == choices[1] and is_empty(buf) then
      buffers.set_text(buf, text)
      on_filled()
    end
  end)
end

return M
