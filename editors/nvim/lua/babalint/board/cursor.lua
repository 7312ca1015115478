-- Moves by tiles, and makes Visual mode select a block of them. Outside the picture, both are
-- Neovim's own.

local api = vim.api
local picture = require('babalint.board.picture')
local server = require('babalint.server')
local source = require('babalint.board.source')

--- A rectangle of tiles, from the corner where its selection began.
---@class babalint.Block
---@field from babalint.Cell
---@field to babalint.Cell
---@field is_rows? boolean

--- While the block and the text stay as they are, only these things are selected: so a sentence
--- leaves out what lies between its arms, and what is moved does not sweep others along.
---@class babalint.Held
---@field block babalint.Block
---@field things babalint.Thing[]
---@field tick integer

local M = {}

local NAMESPACE = api.nvim_create_namespace('babalint.block')
local GROUP = 'babalint.block'
local VISUAL_BLOCK = vim.keycode('<C-v>')

---@type babalint.Block?
local last_block

---@param keys string
local function normal(keys)
  vim.cmd.normal({ keys, bang = true })
end

---@return boolean
function M.is_visual()
  return vim.list_contains({ 'v', 'V', VISUAL_BLOCK }, vim.fn.mode())
end

--- A block's top left and bottom right tiles.
---@param block babalint.Block
---@return babalint.Cell, babalint.Cell
function M.corners(block)
  local from, to = block.from, block.to
  return { math.min(from[1], to[1]), math.min(from[2], to[2]) }, {
    math.max(from[1], to[1]),
    math.max(from[2], to[2]),
  }
end

--- The Visual selection, or else the tile under the cursor. Nil outside the picture.
---@param view babalint.View
---@return babalint.Block?
function M.block(view)
  local cell = view:cell()
  if not cell or not (view:is_current() and M.is_visual()) then
    return cell and { from = cell, to = cell }
  end
  local start = vim.fn.getpos('v')
  view.anchor = view.anchor or (picture.span_at(view.page, { start[2], start[3] - 1 }) or {}).cell
  if view.anchor and vim.fn.mode() == 'V' then
    return { from = { 0, view.anchor[2] }, to = { view.board.width - 1, cell[2] }, is_rows = true }
  end
  return view.anchor and { from = view.anchor, to = cell }
end

---@param view babalint.View
---@param block babalint.Block
---@param things babalint.Thing[]
function M.hold(view, block, things)
  view.held = { block = block, things = things, tick = vim.b[view.source].changedtick }
end

---@param view babalint.View
---@param block babalint.Block
---@return babalint.Thing[]?
function M.held(view, block)
  local held = view.held
  local is_same = held and vim.deep_equal({ M.corners(held.block) }, { M.corners(block) })
  return is_same and held.tick == vim.b[view.source].changedtick and held.things or nil
end

--- Highlights whole tiles, in place of the characters that Neovim would.
---@param view babalint.View
function M.highlight(view)
  local buf, win = view.window.buf, view.window:id()
  local block = view:is_current() and M.is_visual() and not view.game and M.block(view)
  api.nvim_buf_clear_namespace(buf, NAMESPACE, 0, -1)
  if win then
    local others = vim.wo[win].winhighlight:gsub(',?Visual:$', '')
    vim.wo[win][0].winhighlight = block and (others == '' and '' or others .. ',') .. 'Visual:' or others
  end
  if not block then
    view.anchor = M.is_visual() and view.anchor or nil
    return
  end
  last_block = block
  -- A copy, since a link to Visual is switched off along with it.
  api.nvim_set_hl(0, GROUP, api.nvim_get_hl(0, { name = 'BabalintSelected', link = false }))
  local first, last = M.corners(block)
  local things, is_held = M.held(view, block), {}
  for _, thing in ipairs(things or {}) do
    is_held[picture.key({ thing.x, thing.y })] = true
  end
  for row, line in ipairs(view.page) do
    for _, span in ipairs(line.spans) do
      local x, y = unpack(span.cell or {})
      local is_inside = x and first[1] <= x and x <= last[1] and first[2] <= y and y <= last[2]
      if is_inside and (not things or is_held[picture.key(span.cell)]) then
        api.nvim_buf_set_extmark(buf, NAMESPACE, row - 1, span.from, { end_col = span.to, hl_group = GROUP })
      end
    end
  end
end

---@param view babalint.View
function M.leave_visual(view)
  if M.is_visual() then
    M.highlight(view)
    normal(vim.keycode('<Esc>'))
  end
  M.highlight(view)
end

--- Starts Visual mode on a block.
---@param view babalint.View
---@param block? babalint.Block The last one by default.
function M.select(view, block)
  block = block or last_block
  if block then
    M.leave_visual(view)
    view:go_to(block.from)
    normal(block.is_rows and 'V' or VISUAL_BLOCK)
    view.anchor = view:cell()
    view:go_to(block.to)
    M.highlight(view)
  end
end

--- The words of the sentences through the cursor's tile, which it holds from now on.
---@param view babalint.View
---@return babalint.Block?
function M.sentence(view)
  local cell = view:cell()
  local things = cell and view:ask('babalint/select', { selection = { type = 'sentence', cell = cell } })
  if not things then
    return nil
  end
  local block = { from = cell, to = cell }
  for _, thing in ipairs(things) do
    block.from = M.corners({ from = block.from, to = { thing.x, thing.y } })
    block.to = select(2, M.corners({ from = block.to, to = { thing.x, thing.y } }))
  end
  M.hold(view, block, things)
  return block
end

---@param view babalint.View
function M.select_sentence(view)
  local block = M.sentence(view)
  if block then
    M.select(view, block)
  end
end

---@param view babalint.View
function M.swap_corners(view)
  local block = M.block(view)
  if block then
    M.select(view, { from = block.to, to = block.from, is_rows = block.is_rows })
  else
    normal('o')
  end
end

--- `j` on the last row goes on to the rules, as it would in any buffer.
---@param native string The key that does the same outside the picture.
---@param by babalint.Cell
---@return fun(view: babalint.View)
function M.motion(native, by)
  return function(view)
    local block, count = M.block(view), vim.v.count1
    local cell = block and view:cell()
    local target = cell
      and picture.clamp(view.page, view.board, { cell[1] + by[1] * count, cell[2] + by[2] * count })
    local leaves = native == 'j' and count == 1 and vim.deep_equal(target, cell) and not M.is_visual()
    if target and not leaves then
      view:go_to(target)
    else
      pcall(normal, (vim.v.count > 0 and count or '') .. native)
    end
  end
end

--- Goes to the text of what the cursor is on. A count picks from a stack.
---@param view babalint.View
function M.jump(view)
  local line, client = view.page[vim.fn.line('.')] or {}, server.client(view.source)
  local targets = (view:span() or line).targets or {}
  if view.is_stale or not client then
    server.warn('the board is out of date')
  elseif #targets > 0 then
    source.jump(view.source, targets[math.min(vim.v.count1, #targets)].start, client.offset_encoding)
  end
end

--- Goes to the first tile of a row: the one that the count names, or else `row`.
---@param row integer
---@return fun(view: babalint.View)
function M.to_row(row)
  return function(view)
    local counted = view.board.isYUp and view.board.height - 1 - vim.v.count or vim.v.count
    local y = math.min(vim.v.count > 0 and counted or row, view.board.height - 1)
    if not M.is_visual() then
      -- This sets a jump mark, and scrolls the heading into sight.
      normal('gg')
    end
    view:go_to({ 0, y })
  end
end

return M
