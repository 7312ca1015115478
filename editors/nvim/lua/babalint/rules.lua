-- `:Babalint rules`: prints the rules of the levels in a buffer.

local attach = require('babalint.attach')
local server = require('babalint.server')

local M = {}

---@param levels { level: integer, rules: string[], cancelled: string[] }[]
---@return [string, string?][]
local function chunks(levels)
  local lines = {}
  local indent = #levels > 1 and '  ' or ''
  for _, level in ipairs(levels) do
    if #levels > 1 then
      table.insert(lines, { ('Level %d'):format(level.level), 'BabalintTitle' })
    end
    if #level.rules == 0 then
      table.insert(lines, { indent .. 'No rules', 'BabalintNote' })
    end
    for _, rule in ipairs(level.rules) do
      local is_cancelled = vim.list_contains(level.cancelled, rule)
      table.insert(
        lines,
        is_cancelled and { indent .. rule .. '  (cancelled)', 'BabalintNote' } or { indent .. rule }
      )
    end
  end
  for index = 1, #lines - 1 do
    lines[index][1] = lines[index][1] .. '\n'
  end
  return lines
end

---@param buf integer
function M.show(buf)
  local client = attach.require_client(buf)
  if not client then
    return
  end
  local params = { command = 'babalint.rules', arguments = { vim.uri_from_bufnr(buf) } }
  server.request(client, buf, 'workspace/executeCommand', params, function(err, levels)
    if err or #levels == 0 then
      server.warn(err and err.message or server.NO_LEVEL)
    else
      vim.api.nvim_echo(chunks(levels), true, {})
    end
  end)
end

return M
