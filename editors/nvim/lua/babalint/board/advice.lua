-- Hints, and the word that no win is left. Both search, so no key waits for them.

local server = require('babalint.server')

local M = {}

local SEARCHING = 'Looking for a hint… You can play on.'

---@type { position: string, text: string, cancel?: fun() }?
local hint

--- The win that the last hint led along.
local route = ''

---@type babalint.Advice?
local dead_end

--- The board and the position that were last looked at for a dead end.
---@type { view?: babalint.View, position?: string }
local looked = {}

--- Names the puzzle and the moves on show. Empty while there is no game to advise on.
---@param view babalint.View
---@return string
local function position(view)
  local is_live = view.game and not (view.game.frame.isOver or view.is_stale or view.board.whyUnplayable)
  return is_live and view.board.puzzle .. ' ' .. view.game.frame.moves or ''
end

---@param view babalint.View
---@return boolean
local function is_lost(view)
  return dead_end ~= nil and vim.startswith(position(view), dead_end.puzzle .. ' ' .. dead_end.moves)
end

--- What there is to say of the position on show, and its ink.
---@param view babalint.View
---@return string?, string
function M.text(view)
  local said = hint and hint.position == position(view) and hint or is_lost(view) and dead_end or {}
  return said.text, is_lost(view) and 'warning' or 'info'
end

local look = server.asker('babalint/outlook', function()
  local game = looked.view.game
  return looked.view:params({ moves = game and game.frame.moves or '' })
end, function(_, found)
  if found then
    dead_end = found
    looked.view:draw()
    looked.view:announce()
  end
end)

--- Follows the game: drops the hint of another position, and looks for a dead end in this one.
---@param view babalint.View
function M.update(view)
  local now = position(view)
  if hint and hint.position ~= now then
    if hint.cancel then
      hint.cancel()
    end
    hint = nil
  end
  if now ~= '' and now ~= looked.position and not is_lost(view) then
    looked = { view = view, position = now }
    look(view.source)
  end
end

---@param view babalint.View
function M.hint(view)
  local client, now = server.client(view.source), position(view)
  if not client or now == '' or hint then
    return
  end
  local moves, asked = view.game.frame.moves, { position = now, text = SEARCHING }
  local params = view:params({ moves = moves, known = route })
  local id = server.request(client, view.source, 'babalint/hint', params, function(err, answer)
    asked.cancel = nil
    route = answer and answer.win ~= '' and answer.win or route
    if hint == asked then
      asked.text = err and err.message or answer.text
      hint = (err or answer.puzzle .. ' ' .. moves == now) and asked or nil
      view:draw()
      view:announce()
    end
  end)
  asked.cancel = id and function()
    client:cancel_request(id)
  end
  hint = asked
  view:draw()
end

return M
