-- Edits and commands in a buffer that need not be the current one.

local api = vim.api
local server = require('babalint.server')

local M = {}

--- Runs a command in a buffer, and shows its error plainly.
---@param buf integer
---@param command string
---@return boolean has_worked
function M.run(buf, command)
  local has_worked, problem
  api.nvim_buf_call(buf, function()
    has_worked, problem = pcall(api.nvim_command, command)
  end)
  if not has_worked then
    server.warn((tostring(problem):gsub('^.-(E%d+:)', '%1')))
  end
  return has_worked
end

--- Applies edits as one undo step.
---@param buf integer
---@param edits lsp.TextEdit[]
---@param encoding string
function M.edit(buf, edits, encoding)
  -- Setting the option closes the undo step, which keys from a macro would not do.
  local close_step = 'let &l:undolevels = &l:undolevels'
  M.run(buf, close_step)
  vim.lsp.util.apply_text_edits(edits, buf, encoding)
  M.run(buf, close_step)
end

---@param lines string[]
---@return string
function M.joined(lines)
  local text = table.concat(lines, '\n')
  return text == '' and '' or text .. '\n'
end

---@param buf integer
---@return string
function M.text(buf)
  return M.joined(api.nvim_buf_get_lines(buf, 0, -1, false))
end

---@param buf integer
---@param text string
function M.set_text(buf, text)
  if M.text(buf) ~= text then
    api.nvim_buf_set_lines(buf, 0, -1, false, vim.split(text:gsub('\n$', ''), '\n'))
  end
end

--- The number of the undo step that the buffer is at.
---@param buf integer
---@return integer
function M.undo_step(buf)
  return vim.fn.undotree(buf).seq_cur
end

return M
