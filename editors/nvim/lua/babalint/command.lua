-- The `:Babalint` command.

local M = {}

---@param run fun(view: babalint.View, argument: string)
---@return fun(modifiers: table, argument: string)
local function in_board(run)
  return function(modifiers, argument)
    local view = require('babalint.board').enter(modifiers)
    if view then
      run(view, argument)
    end
  end
end

---@type table<string, fun(modifiers: table, argument: string)>
local SUBCOMMANDS = {
  board = function(modifiers, level)
    if level == '' then
      require('babalint.board').open(modifiers)
    else
      in_board(require('babalint.board.levels').go_to)(modifiers, level)
    end
  end,
  play = in_board(function(view)
    require('babalint.board.play').start(view)
  end),
  replay = in_board(function(view)
    require('babalint.board.play').choose_replay(view)
  end),
  resize = in_board(function(view, size)
    require('babalint.board.gestures').resize(view, size)
  end),
  review = in_board(function(view)
    require('babalint.board.review').start(view)
  end),
  rules = function()
    require('babalint.rules').show(require('babalint.board').subject())
  end,
  solve = function()
    require('babalint.board').solve()
  end,
  stop = function()
    require('babalint.server').execute(require('babalint.board').subject(), 'babalint.stopSearch')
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
    local name, argument = call.args:match('^%s*(%S*)%s*(.-)%s*$')
    if SUBCOMMANDS[name] and (argument == '' or name == 'resize' or name == 'board') then
      SUBCOMMANDS[name](call.smods, argument)
    else
      require('babalint.server').warn('use :Babalint with one of ' .. table.concat(names(''), ', '))
    end
  end, {
    nargs = '*',
    bar = true,
    complete = function(prefix, line, column)
      return line:sub(1, column):find('Bab%a*%s+%a*$') and names(prefix) or {}
    end,
    desc = 'Show, build, play, solve or review a level',
  })
end

return M
