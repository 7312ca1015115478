-- Goes from one level of a file to another.

local play = require('babalint.board.play')
local server = require('babalint.server')
local source = require('babalint.board.source')

local M = {}

--- The text's cursor comes along, since the board follows it.
---@param view babalint.View
---@param level integer
local function show(view, level)
  view:reload(nil, level)
  play.refresh(view)
  local client = server.client(view.source)
  if client and view.board.range then
    source.show(view.source, view.board.range.start, client.offset_encoding)
  end
end

---@param by integer
---@return fun(view: babalint.View)
function M.turn_page(by)
  return function(view)
    local level = math.min(math.max(view.board.level + by * vim.v.count1, 0), view.board.levelCount - 1)
    if level == view.board.level then
      return server.tell(('this is the %s level of the file'):format(by > 0 and 'last' or 'first'))
    end
    show(view, level)
  end
end

--- Shows the level with this number or name, or with this in its name. Asks which if several fit.
---@param view babalint.View
---@param wanted string Empty for any level.
function M.go_to(view, wanted)
  ---@type { level: integer, name?: string }[]
  local levels = view:ask('babalint/levels') or {}
  local fitting = vim.tbl_filter(function(each)
    return each.level == tonumber(wanted) or (each.name or ''):lower() == wanted:lower() and wanted ~= ''
  end, levels)
  if #fitting == 0 then
    fitting = vim.tbl_filter(function(each)
      return (each.name or ''):lower():find(wanted:lower(), 1, true) ~= nil
    end, levels)
  end
  local function choose(chosen)
    if chosen and view:is_open() then
      show(view, chosen.level)
    end
  end
  local function describe(each)
    return ('level %d  %s'):format(each.level, each.name or '')
  end
  if #fitting == 0 then
    server.warn(('no level is called %s; the numbers go from 0 to %d'):format(wanted, #levels - 1))
  elseif #fitting == 1 then
    choose(fitting[1])
  else
    vim.ui.select(fitting, { prompt = 'Go to:', kind = 'babalint.level', format_item = describe }, choose)
  end
end

--- Goes to the level that the count names, or asks for one.
---@param view babalint.View
function M.choose(view)
  if vim.v.count > 0 then
    return M.go_to(view, tostring(vim.v.count))
  end
  vim.ui.input({ prompt = 'Go to level (number or name; nothing lists them): ' }, function(wanted)
    if wanted and view:is_open() then
      M.go_to(view, vim.trim(wanted))
    end
  end)
end

return M
