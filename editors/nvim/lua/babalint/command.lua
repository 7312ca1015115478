-- The `:Babalint` command.

local M = {}

---@type table<string, fun(modifiers: table)>
local SUBCOMMANDS = {
  board = function(modifiers)
    require('babalint.board').open(modifiers)
  end,
  rules = function()
    require('babalint.rules').show(require('babalint.board').subject())
  end,
}

---@param prefix string
---@return string[]
local function names(prefix)
  local found = vim.tbl_filter(function(name)
    return vim.startswith(name, prefix)
  end, vim.tbl_keys(SUBCOMMANDS))
  table.sort(found)
  return found
end

function M.create()
  vim.api.nvim_create_user_command('Babalint', function(call)
    local run = SUBCOMMANDS[vim.trim(call.args)]
    if run then
      run(call.smods)
    else
      require('babalint.server').warn('use :Babalint ' .. table.concat(names(''), ' or :Babalint '))
    end
  end, {
    nargs = '?',
    bar = true,
    complete = function(prefix)
      return names(prefix)
    end,
    desc = "Show a level's board or rules",
  })
end

return M
