-- Starts and closes a review, and acts on the line of a way or a shortcut.

local cursor = require('babalint.board.cursor')
local gestures = require('babalint.board.gestures')
local play = require('babalint.board.play')
local server = require('babalint.server')

local M = {}

--- The board shows the progress, and then the result.
---@param view babalint.View
function M.start(view)
  if view.board.whyUnplayable then
    return server.warn(view.board.whyUnplayable)
  elseif view.game then
    play.stop(view)
  end
  local source, level, cell = view.source, view.board.level, view:cell()
  local function on_end()
    local is_waiting = view:is_open() and view.source == source and view.board.level == level
    if is_waiting and not view.game and vim.deep_equal(view:cell(), cell) then
      view:reload()
      -- The review may lie below the window's edge.
      view:go_to_replay({ kind = 'way' })
    end
  end
  server.execute(source, 'babalint.review', level, vim.schedule_wrap(on_end))
end

--- Starts a review, or else stops or closes the one that there is.
---@param view babalint.View
function M.toggle(view)
  local review = view.board.review
  if not review then
    return M.start(view)
  end
  local command = review.state == 'done' and 'babalint.closeReview' or 'babalint.stopSearch'
  server.execute(view.source, command, view.board.level)
end

--- Watches a way, goes to the tile of a spare thing, or else goes to the text.
---@param view babalint.View
function M.follow(view)
  local entry = view:entry()
  if not entry then
    cursor.jump(view)
  elseif entry.replay then
    play.watch(view, entry.replay)
  elseif entry.cells[1] then
    view:go_to(entry.cells[1])
  end
end

--- Accepts the way that is being watched or has been played, or else the one under the cursor.
---@param view babalint.View
function M.accept(view)
  local replay = (view:entry() or {}).replay
  local moves = view.game and view.game.frame.acceptable or replay and replay.canAccept and replay.moves
  if not moves then
    return server.tell('only a shortcut, or a way that expect does not have yet, can be accepted')
  end
  if gestures.make(view, { type = 'accept', moves = moves }) and view.game then
    play.stop(view)
  end
end

return M
