-- Lays a level or a game out as lines of text. Prose is wrapped here, since the window must not
-- wrap the picture.

local advice = require('babalint.board.advice')
local picture = require('babalint.board.picture')
local report = require('babalint.board.report')
local text = require('babalint.board.text')

local M = {}

local TONES = { good = 'good', bad = 'error', open = 'note' }
local OUTCOMES = { playing = 'note', won = 'good', transformed = 'good', destroyed = 'error' }

--- The lines above the picture. A window below the text has none to spare.
---@param side? 'right'|'below'
---@return integer
function M.top_height(side)
  return side == 'right' and 3 or 2
end

---@param view babalint.View
---@param remark string
---@param width integer
---@return babalint.Line
local function heading(view, remark, width)
  local board = view.board
  local title = board.title or vim.fs.basename(vim.api.nvim_buf_get_name(view.source))
  local facts = ('  %d × %d'):format(board.width, board.height)
  local caveat = view.is_stale and '  (out of date)' or board.damaged and '  (partly read)' or ''
  remark = remark == '' and '' or '  ' .. remark
  -- A level's number is never cut.
  local least = math.max(8, #(title:match('^level %d+') or '') + 2)
  local room = math.max(width - text.width(facts .. caveat .. remark), least)
  return text.line({
    { text = text.cut(title, room), ink = 'title' },
    { text = facts, ink = 'note' },
    { text = caveat, ink = 'warning' },
    { text = remark, ink = 'plain' },
  })
end

--- The heading and a status, in a fixed number of lines so that the picture never jumps; and the
--- whole status for below the picture, if it had to be cut.
---@param view babalint.View
---@param remark string
---@param status { parts: string[], ink: string }
---@param width integer
---@return babalint.Line[], babalint.Line[]
local function top(view, remark, status, width)
  local lines, rows = { heading(view, remark, width) }, text.wrap(status.parts, '   ', width)
  local room = M.top_height(view.window.side) - 1
  for index = 1, room do
    local row = index < room and rows[index] or text.cut(table.concat(rows, ' ', index), width)
    table.insert(lines, text.line({ { text = row, ink = status.ink } }))
  end
  return lines, #rows > room and text.prose(status.parts, status.ink, width) or {}
end

--- A tile is faded if its top object is spare.
---@param view babalint.View
---@return babalint.Line[]
local function tiles_at_start(view)
  local board, tiles, is_spare = view.board, {}, {}
  for _, id in ipairs(not view.is_stale and board.review and board.review.spare or {}) do
    is_spare[id] = true
  end
  for _, object in ipairs(board.objects) do
    local key = picture.key({ object.x, object.y })
    tiles[key] = tiles[key] or { targets = {}, group = is_spare[object.id] and 'BabalintSpare' or nil }
    table.insert(tiles[key].targets, object.range)
    tiles[key].mark = tiles[key].mark or object.id == board.selected and 'BabalintSelected' or nil
  end
  return picture.lines(board.lines, tiles)
end

---@param game babalint.Game
---@param room integer
---@return babalint.Line[]
local function tiles_in_play(game, room)
  local tiles = {}
  for _, cell in ipairs(game.frame.you) do
    tiles[picture.key(cell)] = { mark = 'BabalintYou' }
  end
  return picture.lines(picture.steadied(game.frame.lines, game.pitch, room), tiles)
end

---@param shown babalint.Board|babalint.Frame
---@return babalint.Line[]
local function rules(shown)
  local lines = vim.tbl_map(function(rule)
    local is_new = vim.list_contains(shown.gained or {}, rule.text)
    local ink = rule.cancelled and 'cancelled' or is_new and 'good' or rule.arrow and 'plain' or 'note'
    local remark = rule.cancelled and 'cancelled' or rule.permanent and 'permanent' or is_new and 'new'
    local line = text.line({
      { text = (rule.arrow or ' ') .. ' ', ink = 'outline' },
      { text = rule.text, ink = ink },
      { text = remark and ('  (%s)'):format(remark) or '', ink = 'note' },
    })
    line.targets = { rule.range }
    return line
  end, shown.rules)
  for _, rule in ipairs(shown.lost or {}) do
    table.insert(
      lines,
      text.line({ { text = '  ' .. rule, ink = 'error' }, { text = '  (lost)', ink = 'note' } })
    )
  end
  return lines
end

---@param board babalint.Board
---@param width integer
---@return babalint.Line[]
local function findings(board, width)
  local lines = {}
  for _, finding in ipairs(board.findings) do
    local label = ('%s[%s]'):format(finding.severity, finding.code)
    local words = vim.list_extend({ label }, vim.split(finding.message, ' '))
    for index, row in ipairs(text.wrap(words, ' ', width - 2)) do
      local lead = index == 1 and label or '  '
      local rest = index == 1 and row:sub(#label + 1) or row
      local line = text.line({ { text = lead, ink = finding.severity }, { text = rest, ink = 'plain' } })
      line.targets = { finding.range }
      table.insert(lines, line)
    end
  end
  return lines
end

---@param board babalint.Board
---@param width integer
---@return babalint.Line[]
local function can_form(board, width)
  if not board.canForm then
    return {}
  end
  local lines = text.prose({ 'Can form' }, 'title', width)
  vim.list_extend(lines, text.prose(board.canForm.rules, 'plain', width))
  return vim.list_extend(lines, text.prose({ board.canForm.note }, 'note', width))
end

---@param shown babalint.Picture
---@param keys string[]
---@param width integer
---@return babalint.Line[]
local function legend(shown, keys, width)
  local lines = text.prose(vim.split(shown.legend, '   ', { trimempty = true }), 'note', width)
  return vim.list_extend(lines, text.prose(keys, 'note', width))
end

---@param lines babalint.Line[]
---@param sections babalint.Line[][]
---@return babalint.Line[]
local function joined(lines, sections)
  for _, section in ipairs(sections) do
    if #section > 0 then
      table.insert(lines, text.line({}))
      vim.list_extend(lines, section)
    end
  end
  return lines
end

---@param view babalint.View
---@param tiles babalint.Line[]
---@param width integer
local function building(view, tiles, width)
  local board, verdict = view.board, view.board.verdict or { tone = 'open', text = '' }
  local keys = { board.whyReadOnly and '' or 'c place' }
  table.insert(keys, board.whyUnplayable and '' or 'gp play')
  table.insert(keys, #board.replays == 0 and '' or 'gs step through a solution')
  table.insert(keys, board.whyUnplayable and '' or board.review and 'gr close the review' or 'gr review')
  table.insert(keys, board.levelCount == 1 and '' or ']l next level   gl go to a level')
  keys = vim.list_extend(vim.fn.filter(keys, 'v:val != ""'), { 'g? keys', 'q close' })
  local remark = board.whyReadOnly and 'read-only' or view.brush and 'brush: ' .. view.brush or ''
  local status = { parts = { verdict.text }, ink = TONES[verdict.tone] }
  if board.review and board.review.state == 'running' then
    local progress = ('Reviewing, for up to %d seconds…'):format(board.review.seconds)
    status = { parts = { progress, 'gr stop' }, ink = 'info' }
  end
  local lines, whole = top(view, remark, status, width)
  -- What was found is about the last board that could be read.
  local found = view.is_stale and { shortcuts = {} } or board
  return joined(vim.list_extend(lines, tiles), {
    whole,
    report.shortcuts(found, width),
    report.review(found, width),
    rules(board),
    findings(board, width),
    can_form(board, width),
    legend(board, keys, width),
  })
end

--- How a game stands, in a sentence and its ink.
---@param game babalint.Game
---@return string, string
local function caption(game)
  local frame, replay = game.frame, game.frame.replay
  if replay and replay.ending and #frame.moves >= #replay.moves then
    return replay.ending, (replay.kind == 'broken' or replay.kind == 'shortcut') and 'error' or 'good'
  end
  return frame.outcome == 'playing' and replay and replay.title or frame.caption,
    OUTCOMES[frame.outcome] or 'warning'
end

--- How a game stands, with any advice, and what can be done about it.
---@param view babalint.View
---@return { parts: string[], ink: string }
function M.status(view)
  local frame, sentence, ink = view.game.frame, caption(view.game)
  local parts, said, its_ink = { sentence }, advice.text(view)
  if said and frame.outcome == 'playing' and not frame.replay then
    parts, ink = { said }, its_ink
  else
    table.insert(parts, said)
  end
  table.insert(parts, frame.offer and '<Enter> ' .. frame.offer)
  table.insert(parts, frame.acceptable and 'ga Accept into expect')
  return { parts = parts, ink = ink }
end

---@param view babalint.View
---@param tiles babalint.Line[]
---@param width integer
local function playing(view, tiles, width)
  local game = view.game --[[@as babalint.Game]]
  local frame = game.frame
  local remark = ('playing, move %d'):format(#frame.moves)
  local keys = { 'hjkl move', '<Space> wait', 'u undo', 'r restart', '? hint', 'g? keys', 'q stop' }
  if frame.replay then
    remark = ('move %d of %d'):format(#frame.moves, #game.tape)
    keys = { 'l next', 'h back', '$ last', 'gp play on from here', 'g? keys', 'q stop' }
  end
  local lines, whole = top(view, remark, M.status(view), width)
  -- A window below the text is wide and low, so the rules stay in sight only beside the picture.
  local listed, column = rules(frame), text.widest(tiles) + 4
  if view.window.side == 'below' and column + text.widest(listed) <= width then
    tiles, listed = text.beside(tiles, listed, column), {}
  end
  return joined(vim.list_extend(lines, tiles), { whole, listed, legend(frame, keys, width) })
end

--- The picture alone, by which the window is sized.
---@param view babalint.View
---@param room integer The columns that it may take.
---@return babalint.Line[]
function M.tiles(view, room)
  return view.game and tiles_in_play(view.game, room) or tiles_at_start(view)
end

---@param view babalint.View
---@param tiles babalint.Line[]
---@param width integer
---@return babalint.Line[]
function M.around(view, tiles, width)
  return (view.game and playing or building)(view, tiles, width)
end

return M
