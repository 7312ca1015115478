-- Makes a key of a gesture: finds its tiles from the cursor, the count or Visual mode, and keeps
-- it for `.`.

local cursor = require('babalint.board.cursor')
local gestures = require('babalint.board.gestures')
local server = require('babalint.server')

--- What a gesture acts on outside Visual mode. A count gives that many tiles `across` or `down`, or
--- that many `rows`. On one `tile` the count is the gesture's own.
---@alias babalint.Reach 'tile'|'across'|'down'|'rows'|'sentence'

---@class babalint.Operator
---@field gesture babalint.Gesture
---@field reach babalint.Reach
---@field choose? babalint.Chooser Chooses the brush first.
---@field is_yank? boolean It changes nothing.
---@field stays? boolean Visual mode goes on.

local M = {}

--- What a yank is outside the picture.
local TEXT_YANKS = { across = 'yl', rows = 'yy', sentence = 'yis' }

--- The last edit, and the block that it had if it was made in Visual mode.
---@type { operator: babalint.Operator, count: integer, block?: babalint.Block }?
local last

---@param view babalint.View
---@param operator babalint.Operator
---@param count integer
---@return babalint.Block?
local function reached(view, operator, count)
  -- Outside Visual mode nothing shows what is held, so only a further move goes by it.
  view.held = operator.stays and view.held or nil
  local reach = operator.reach
  local cell = view:cell() --[[@as babalint.Cell]]
  local x, y = cell[1] + count - 1, cell[2] + count - 1
  if reach == 'sentence' then
    return cursor.sentence(view)
  elseif reach == 'rows' then
    return { from = { 0, cell[2] }, to = { view.board.width - 1, y }, is_rows = true }
  end
  return { from = cell, to = { reach == 'across' and x or cell[1], reach == 'down' and y or cell[2] } }
end

--- Says why if a key cannot act here.
---@param view babalint.View
---@param operator babalint.Operator
local function may_act(view, operator)
  if not cursor.block(view) then
    server.tell('put the cursor on a tile first')
    return false
  end
  return operator.is_yank or gestures.may_edit(view)
end

---@param gesture babalint.Gesture
---@param reach babalint.Reach
---@param more? { choose?: babalint.Chooser, is_yank?: boolean, stays?: boolean }
---@return fun(view: babalint.View)
function M.new(gesture, reach, more)
  ---@type babalint.Operator
  local operator = vim.tbl_extend('error', { gesture = gesture, reach = reach }, more or {})
  return function(view)
    local count, is_visual = vim.v.count1, cursor.is_visual()
    if operator.is_yank and not cursor.block(view) then
      local keys = is_visual and 'y' or count .. TEXT_YANKS[reach]
      return vim.cmd.normal({ '"' .. vim.v.register .. keys, bang = true })
    end
    local block = may_act(view, operator)
      and (is_visual and cursor.block(view) or reached(view, operator, count))
    if not (block and operator.stays) then
      cursor.leave_visual(view)
    end
    local source, level = view.source, view.board.level
    local function act()
      -- A picker of the user's own may have left them time to go to another level.
      if view.source == source and view.board.level == level then
        gesture(view, block, count)
        last = operator.is_yank and last
          or { operator = operator, count = count, block = is_visual and block or nil }
      end
    end
    if block and operator.choose then
      operator.choose(view, (cursor.corners(block)), act)
    elseif block then
      act()
    end
  end
end

--- Repeats the last edit at the cursor. One that was made in Visual mode gets a block of that size.
---@param view babalint.View
function M.again(view)
  if not last or last.operator.choose and not view.brush then
    return server.tell('there is no edit to repeat')
  elseif not may_act(view, last.operator) then
    return
  end
  last.count = vim.v.count > 0 and vim.v.count or last.count
  local cell, block = view:cell(), last.block
  if block and last.operator.stays and view.held and cursor.held(view, view.held.block) then
    block = view.held.block
  elseif block then
    local corner = cursor.corners(block)
    local by = { block.is_rows and 0 or cell[1] - corner[1], cell[2] - corner[2] }
    local from, to = block.from, block.to
    block = {
      from = { from[1] + by[1], from[2] + by[2] },
      to = { to[1] + by[1], to[2] + by[2] },
      is_rows = block.is_rows,
    }
  else
    block = reached(view, last.operator, last.count)
  end
  if block then
    last.operator.gesture(view, block, last.count)
  end
end

return M
