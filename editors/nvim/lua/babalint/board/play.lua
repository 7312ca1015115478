-- Plays a level on the board, or steps through a replay. The server plays; a game here is its moves.

local gestures = require('babalint.board.gestures')
local picture = require('babalint.board.picture')
local server = require('babalint.server')

local M = {}

--- The server's limit on the moves of one game.
local MOST_MOVES = 100000

--- Shows the board after the first moves of a tape.
---@param view babalint.View
---@param tape string
---@param at integer
---@param replay? babalint.Replay
local function wind(view, tape, at, replay)
  local moves = tape:sub(1, math.max(math.min(at, #tape), 0))
  local frame = view:ask('babalint/play', { moves = moves, replay = replay })
  if frame and view:is_open() then
    local pitch = view.game and view.game.pitch or picture.pitch(frame.lines)
    view.game = { frame = frame, tape = frame.replay and frame.replay.moves or tape, pitch = pitch }
    view:draw()
    view:announce()
  end
end

--- Starts a game, or takes a replay over where it stands.
---@param view babalint.View
function M.start(view)
  if view.board.whyUnplayable then
    return server.warn(view.board.whyUnplayable)
  end
  local moves = view.game and view.game.frame.moves or ''
  wind(view, moves, #moves)
end

---@param view babalint.View
---@param replay babalint.Replay
function M.watch(view, replay)
  wind(view, replay.moves, 0, replay)
end

--- Starts to step through a solution, and asks which if there are several.
---@param view babalint.View
function M.choose_replay(view)
  view:reload()
  local board = view.board
  ---@param replay? babalint.Replay
  local function start(replay)
    if replay and view:is_open() and view.board.level == board.level then
      M.watch(view, replay)
    end
  end
  if #board.replays == 0 then
    server.warn(board.whyUnplayable or 'no solution is stored or has been found; try :Babalint solve')
  elseif #board.replays == 1 then
    start(board.replays[1])
  else
    local function describe(replay)
      return replay.title
    end
    vim.ui.select(
      board.replays,
      { prompt = 'Step through:', kind = 'babalint.replay', format_item = describe },
      start
    )
  end
end

---@param letter string
---@return fun(view: babalint.View)
function M.move(letter)
  return function(view)
    local frame = view.game.frame
    if not frame.isOver then
      local tape = (frame.moves .. letter:rep(math.min(vim.v.count1, MOST_MOVES))):sub(1, MOST_MOVES)
      wind(view, tape, #tape)
    end
  end
end

--- Goes back or on along the tape. A restart can thus be redone, move by move.
---@param by number Infinite for either end.
---@return fun(view: babalint.View)
function M.step(by)
  return function(view)
    local game = view.game --[[@as babalint.Game]]
    wind(view, game.tape, #game.frame.moves + by * vim.v.count1, game.frame.replay)
  end
end

--- After a way or a shortcut, the cursor goes back to its line.
---@param view babalint.View
function M.stop(view)
  local watched = view.game.frame.replay
  view.game = nil
  view:reload()
  if watched then
    view:go_to_replay(watched)
  end
end

--- Takes up the offer that a win makes.
---@param view babalint.View
function M.store(view)
  local frame = view.game.frame
  if not frame.offer then
    return server.tell('only a win that is not stored yet can be stored')
  end
  if gestures.make(view, { type = 'store', moves = frame.moves }) then
    M.stop(view)
  end
end

--- Plays the same moves again, after the level or the window has changed. While the level cannot be
--- played, the game waits at its last frame.
---@param view babalint.View
function M.refresh(view)
  local game, client = view.game, server.client(view.source)
  if game and client and not view.is_stale then
    server.request(
      client,
      view.source,
      'babalint/play',
      view:params({ moves = game.frame.moves, replay = game.frame.replay }),
      function(_, frame)
        if frame and view.game == game then
          game.frame, game.tape = frame, frame.replay and frame.replay.moves or game.tape
          view:draw()
        end
      end
    )
  end
end

return M
