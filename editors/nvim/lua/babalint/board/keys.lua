-- The board's keys, for building, for playing and for a replay. `g?` lists them from the same tables.

local advice = require('babalint.board.advice')
local brush = require('babalint.board.brush')
local cursor = require('babalint.board.cursor')
local gestures = require('babalint.board.gestures')
local help = require('babalint.board.help')
local levels = require('babalint.board.levels')
local operator = require('babalint.board.operator').new
local play = require('babalint.board.play')
local review = require('babalint.board.review')

--- The modes, the keys between spaces, what they do in words, and in code. With several
--- functions, the keys take them in turn.
---@alias babalint.Key [string, string, string, fun(view: babalint.View)|fun(view: babalint.View)[]]

local M = {}

local LEFT, DOWN, UP, RIGHT = { -1, 0 }, { 0, 1 }, { 0, -1 }, { 1, 0 }
local FAR = 2 ^ 31
local TYPED, PICKED, KEPT = { choose = brush.type }, { choose = brush.pick }, { choose = brush.keep }
local YANK = { is_yank = true }
local DIRECTIONS = 'h j k l <Left> <Down> <Up> <Right>'

local fill, motion = gestures.paint('area'), cursor.motion

---@param direction babalint.Cell
local function move(direction)
  return operator(gestures.move(direction), 'tile', { stays = true })
end

---@param facing string
local function face(facing)
  return operator(gestures.turn(facing), 'across')
end

---@param line 'row'|'column'
local function insert(line)
  return { operator(gestures.insert(line, 1), 'tile'), operator(gestures.insert(line, 0), 'tile') }
end

---@param view babalint.View
local function close(view)
  vim.api.nvim_buf_delete(view.window.buf, { force = true })
end

---@type babalint.Key[]
local BUILDING = {
  {
    'nx',
    DIRECTIONS,
    'Go by tiles',
    { motion('h', LEFT), motion('j', DOWN), motion('k', UP), motion('l', RIGHT) },
  },
  {
    'nx',
    '0 $',
    'Go to the first or last tile of the row',
    { motion('0', { -FAR, 0 }), motion('$', { FAR, 0 }) },
  },
  { 'nx', 'gg G', 'Go to the first or last row', { cursor.to_row(0), cursor.to_row(FAR) } },
  { 'n', 'c i', 'Type a kind or a sentence, and place it', operator(fill, 'across', TYPED) },
  { 'n', 'C I', 'The same, downwards', operator(gestures.paint('area', { is_down = true }), 'down', TYPED) },
  { 'nx', 's', 'Pick a kind from a list, and place it', operator(fill, 'across', PICKED) },
  { 'nx', 'r', 'Place the brush: the last kind', operator(fill, 'across', KEPT) },
  {
    'nx',
    'a',
    'Add the brush to what is there',
    operator(gestures.paint('area', { stack = true }), 'across', KEPT),
  },
  { 'n', 'yb', 'Take this kind as the brush', brush.take },
  { 'nx', 'x <Del>', 'Delete', operator(gestures.delete, 'across') },
  { 'n', 'X', 'Delete the top of a stack', operator(gestures.delete_top, 'tile') },
  { 'nx', 'H J K L', 'Move what is here', { move(LEFT), move(DOWN), move(UP), move(RIGHT) } },
  { 'nx', '~', 'Turn clockwise', operator(gestures.turn(), 'across') },
  {
    'nx',
    'fh fj fk fl',
    'Face left, down, up or right',
    { face('left'), face('down'), face('up'), face('right') },
  },
  {
    'n',
    'yl yy',
    'Yank a tile, or a row',
    { operator(gestures.yank, 'across', YANK), operator(gestures.yank, 'rows', YANK) },
  },
  {
    'n',
    'yis dis',
    'Yank or delete the sentence',
    { operator(gestures.yank, 'sentence', YANK), operator(gestures.delete, 'sentence') },
  },
  { 'nx', 'p P', 'Put what was yanked or deleted', operator(gestures.put, 'tile') },
  { 'n', 'o O', 'Insert a row below or above', insert('row') },
  { 'n', 'go gO', 'Insert a column to the right or left', insert('column') },
  {
    'n',
    'dd dc',
    'Remove the row, or the column',
    { operator(gestures.remove('row'), 'down'), operator(gestures.remove('column'), 'across') },
  },
  { 'n', 'R', 'Resize', gestures.resize },
  { 'n', 'u <C-r>', 'Undo, redo', { gestures.travel('undo'), gestures.travel('redo') } },
  { 'n', '.', 'Repeat the last edit', require('babalint.board.operator').again },
  { 'n', 'gv', 'Select the last block again', cursor.select },
  { 'n', 'gp', 'Play', play.start },
  { 'n', 'gs', 'Step through a solution', play.choose_replay },
  { 'n', 'gr', 'Review, or close the review', review.toggle },
  { 'n', 'ga', 'Accept this way into expect', review.accept },
  { 'n', ']l [l', 'Show the next or previous level', { levels.turn_page(1), levels.turn_page(-1) } },
  { 'n', 'gl', 'Go to a level by number or name', levels.choose },
  { 'n', '<CR>', 'Go to the text, or watch this way', review.follow },
  { 'n', 'q', 'Close the board', close },
  { 'x', 'c', 'Type a kind, and fill with it', operator(fill, 'tile', TYPED) },
  {
    'x',
    'b B',
    'Outline a box with the brush, or a typed kind',
    { operator(gestures.paint('box'), 'tile', KEPT), operator(gestures.paint('box'), 'tile', TYPED) },
  },
  { 'x', 'gl', 'Draw a line from corner to corner', operator(gestures.paint('line'), 'tile', KEPT) },
  {
    'x',
    'd y',
    'Delete, yank',
    { operator(gestures.delete, 'tile'), operator(gestures.yank, 'tile', YANK) },
  },
  {
    'x',
    'D C',
    'Remove the rows, or the columns',
    { operator(gestures.remove('row'), 'tile'), operator(gestures.remove('column'), 'tile') },
  },
  { 'x', 'is', 'Select the sentence', cursor.select_sentence },
  { 'x', 'o', 'Go to the other corner', cursor.swap_corners },
}

---@type babalint.Key[]
local PLAYING = {
  { 'n', DIRECTIONS, 'Move', { play.move('l'), play.move('d'), play.move('u'), play.move('r') } },
  { 'n', '<Space> w .', 'Wait', play.move('w') },
  { 'n', 'u z <BS>', 'Undo a move', play.step(-1) },
  { 'n', '<C-r>', 'Redo a move', play.step(1) },
  { 'n', 'r', 'Restart', play.step(-math.huge) },
  { 'n', '<CR>', 'Store the moves of a win', play.store },
  { 'n', '?', 'Give a hint', advice.hint },
  { 'n', 'ga', 'Accept a shortcut into expect', review.accept },
  { 'n', 'q <Esc>', 'Stop playing', play.stop },
}

---@type babalint.Key[]
local REPLAYING = {
  { 'n', 'l <Right> <Space>', 'Next move', play.step(1) },
  { 'n', 'h <Left> u <BS>', 'Previous move', play.step(-1) },
  { 'n', '0 r', 'Go to the start', play.step(-math.huge) },
  { 'n', '$', 'Go to the end', play.step(math.huge) },
  { 'n', 'gp', 'Play on from here', play.start },
  { 'n', 'gs', 'Step through another solution', play.choose_replay },
  { 'n', '<CR>', 'Store the moves of a win', play.store },
  { 'n', 'ga', 'Accept this way into expect', review.accept },
  { 'n', 'q <Esc>', 'Stop', play.stop },
}

--- The keys that each board has now.
---@type table<babalint.View, babalint.Key[]>
local bound = setmetatable({}, { __mode = 'k' })

---@param keys babalint.Key[]
---@param visit fun(modes: string[], key: string, description: string, run: fun(view: babalint.View))
local function each(keys, visit)
  for _, entry in ipairs(keys) do
    local modes, spellings, description, runs = unpack(entry)
    for index, key in ipairs(vim.split(spellings, ' ')) do
      visit(
        vim.split(modes, ''),
        key,
        description,
        type(runs) == 'table' and runs[(index - 1) % #runs + 1] or runs
      )
    end
  end
end

--- Gives the board the keys for what it shows. Those that the user has mapped in it stay theirs.
---@param view babalint.View
function M.bind(view)
  local buf, game = view.window.buf, view.game
  local keys = not game and BUILDING or game.frame.replay and REPLAYING or PLAYING
  if bound[view] == keys then
    return
  end
  bound[view] = keys
  local is_taken = {}
  for _, mode in ipairs({ 'n', 'x' }) do
    for _, map in ipairs(vim.api.nvim_buf_get_keymap(buf, mode)) do
      if vim.startswith(map.desc or '', 'babalint: ') then
        vim.keymap.del(mode, map.lhs, { buffer = buf })
      else
        is_taken[mode .. vim.keycode(map.lhs)] = true
      end
    end
  end
  local function show_help()
    help.show(keys)
  end
  each({ { 'n', 'g?', 'List the keys', show_help }, unpack(keys) }, function(modes, key, description, run)
    for _, mode in ipairs(modes) do
      if not is_taken[mode .. vim.keycode(key)] then
        vim.keymap.set(mode, key, function()
          run(view)
        end, { buffer = buf, nowait = true, desc = 'babalint: ' .. description })
      end
    end
  end)
end

return M
