-- The edits of the board. The server works each one out; here they get their tiles and counts.

local cursor = require('babalint.board.cursor')
local edits = require('babalint.edits')
local server = require('babalint.server')

---@alias babalint.Gesture fun(view: babalint.View, block: babalint.Block, count: integer)

local M = {}

--- What was last yanked or deleted, with its block's top left tile as (0, 0). It outlives the level.
---@type { things: babalint.Thing[], size: babalint.Cell, is_rows?: boolean }?
local yanked

--- Says why if the level cannot be edited.
---@param view babalint.View
---@return boolean
function M.may_edit(view)
  local reason = view.is_stale and 'the board is out of date' or view.board.whyReadOnly
  if reason then
    server.warn(reason)
  end
  return not reason
end

--- Makes a gesture, as one undo step.
---@param view babalint.View
---@param gesture table
---@param cell? babalint.Cell Where the cursor goes if it works.
---@return babalint.Edited?
function M.make(view, gesture, cell)
  view.serial = view.serial + 1
  local edited = edits.make(view.source, view.board.level, gesture)
  if edited then
    view:reload(cell)
  end
  return edited
end

---@param cell babalint.Cell
---@param by babalint.Cell
---@return babalint.Cell
local function shifted(cell, by)
  return { cell[1] + by[1], cell[2] + by[2] }
end

---@param view babalint.View
---@param block babalint.Block
---@return table
local function selection(view, block)
  local things = cursor.held(view, block)
  return things and { type = 'things', things = things }
    or { type = 'area', from = block.from, to = block.to }
end

--- Paints with the brush.
---@param shape 'area'|'box'|'line'
---@param how? { stack?: boolean, is_down?: boolean } `is_down` writes a sentence downwards.
---@return babalint.Gesture
function M.paint(shape, how)
  how = how or {}
  return function(view, block)
    local from, to = cursor.corners(block)
    if shape == 'line' then
      from, to = block.from, block.to
    elseif how.is_down and view.brush:find('%S%s+%S') then
      to = shifted(from, { 0, 1 })
    end
    local tiles = { type = shape, from = from, to = to }
    local held = shape == 'area' and cursor.held(view, block)
    if held then
      tiles = {
        type = 'cells',
        cells = vim.tbl_map(function(thing)
          return { thing.x, thing.y }
        end, held),
      }
    end
    M.make(view, { type = 'paint', brush = view.brush, shape = tiles, stack = how.stack }, from)
  end
end

--- An empty block leaves what was yanked before.
---@param view babalint.View
---@param block babalint.Block
---@return integer count
local function remember(view, block)
  local things = view:ask('babalint/select', { selection = selection(view, block) }) or {}
  local first, last = cursor.corners(block)
  for _, thing in ipairs(things) do
    thing.x, thing.y = thing.x - first[1], thing.y - first[2]
  end
  if #things > 0 then
    yanked =
      { things = things, size = { last[1] - first[1] + 1, last[2] - first[2] + 1 }, is_rows = block.is_rows }
  end
  return #things
end

---@type babalint.Gesture
function M.yank(view, block)
  local count = remember(view, block)
  server.tell(
    count == 0 and 'there is nothing to yank'
      or ('%d object%s yanked'):format(count, count == 1 and '' or 's')
  )
  if not block.is_rows then
    view:go_to((cursor.corners(block)))
  end
end

---@type babalint.Gesture
function M.delete(view, block)
  if remember(view, block) > 0 then
    M.make(view, { type = 'delete', selection = selection(view, block) }, (cursor.corners(block)))
  end
end

---@param view babalint.View
---@param cell babalint.Cell
---@return babalint.Object?
function M.top_of(view, cell)
  return vim.iter(view.board.objects):find(function(object)
    return object.x == cell[1] and object.y == cell[2]
  end)
end

---@type babalint.Gesture
function M.delete_top(view, block)
  local top = M.top_of(view, block.from)
  if top then
    cursor.hold(view, block, { top })
    M.delete(view, block, 1)
    view.held = nil
  end
end

--- Copies stand side by side, and those of whole rows one under the other.
---@type babalint.Gesture
function M.put(view, block, count)
  if not yanked then
    return server.warn('nothing has been yanked from a board')
  end
  local corner, step = cursor.corners(block), { yanked.size[1], 0 }
  if yanked.is_rows then
    corner, step = { 0, corner[2] }, { 0, yanked.size[2] }
  end
  local things, least = {}, yanked.size
  for copy = 0, math.min(count, math.max(view.board.width, view.board.height) + 1) - 1 do
    for _, thing in ipairs(yanked.things) do
      local x, y = thing.x + copy * step[1], thing.y + copy * step[2]
      table.insert(things, { kind = thing.kind, x = x, y = y, facing = thing.facing })
      least = { math.min(least[1], x), math.min(least[2], y) }
    end
  end
  M.make(view, { type = 'paste', things = things, at = shifted(corner, least) })
end

--- The cursor and the selection go along.
---@param direction babalint.Cell
---@return babalint.Gesture
function M.move(direction)
  return function(view, block, count)
    local by, cell = { direction[1] * count, direction[2] * count }, view:cell() or block.to
    local was_visual = cursor.is_visual()
    local edited =
      M.make(view, { type = 'move', selection = selection(view, block), by = by }, shifted(cell, by))
    if edited then
      block =
        { from = shifted(block.from, by), to = shifted(block.to, by), is_rows = by[1] == 0 and block.is_rows }
      cursor.hold(view, block, edited.selection)
      if was_visual then
        cursor.select(view, block)
      end
    end
  end
end

---@param facing? string A quarter turn clockwise by default.
---@return babalint.Gesture
function M.turn(facing)
  return function(view, block)
    M.make(view, { type = 'turn', selection = selection(view, block), facing = facing })
  end
end

local AXES = { column = 1, row = 2 }

---@param line 'row'|'column'
---@param offset 0|1 Before the cursor's line, or after it.
---@return babalint.Gesture
function M.insert(line, offset)
  return function(view, block, count)
    local cell = vim.deepcopy(block.from)
    cell[AXES[line]] = cell[AXES[line]] + offset
    M.make(view, { type = 'insert', line = line, at = cell[AXES[line]], count = count }, cell)
  end
end

--- Removes the rows or columns that a block touches. What stood in them is yanked.
---@param line 'row'|'column'
---@return babalint.Gesture
function M.remove(line)
  return function(view, block)
    local first, last = cursor.corners(block)
    local axis, whole = AXES[line], { from = { 0, 0 }, to = { view.board.width - 1, view.board.height - 1 } }
    whole.from[axis], whole.to[axis] =
      first[axis], math.max(math.min(last[axis], whole.to[axis]), first[axis])
    whole.is_rows = line == 'row'
    remember(view, whole)
    M.make(view, { type = 'remove', line = line, at = first[axis], count = whole.to[axis] - first[axis] + 1 })
  end
end

---@param view babalint.View
---@param size? string Such as `12 8` or `12x8`. It is asked for if it is empty.
function M.resize(view, size)
  local function resize(answer)
    if not answer or answer == '' or not view:is_open() then
      return
    end
    local width, height = answer:gsub('×', 'x'):match('^%s*(%d+)[%sxX,]+(%d+)%s*$')
    if width then
      local most = 2 ^ 31
      M.make(view, { type = 'resize', width = math.min(width, most), height = math.min(height, most) })
    else
      server.warn('give a width and a height, such as 12 8')
    end
  end
  if not M.may_edit(view) then
    return
  elseif size and size ~= '' then
    resize(size)
  else
    vim.ui.input(
      { prompt = ('Width and height (now %d %d): '):format(view.board.width, view.board.height) },
      resize
    )
  end
end

---@param command 'undo'|'redo'
---@return fun(view: babalint.View)
function M.travel(command)
  return function(view)
    edits.travel(view.source, command, vim.v.count1)
    view:reload()
  end
end

return M
