-- A level and its babalint.toml change together: in the buffers, and on disk.

local fixtures = require('fixtures')

---@param file string
---@param moves string
local function solution(file, moves)
  return ('\n\n[[solution]]\nfile = "%s"\nmoves = "%s"'):format(file, moves)
end

---@param first string
---@param second string
local function config(first, second)
  return fixtures.GRID_FORMAT .. solution('maps/a', first) .. solution('maps/b', second)
end

---@param editor Editor
---@param expected string
local function config_becomes(editor, expected)
  editor:wait('the config to be\n' .. expected, function()
    return editor:read('babalint.toml') == expected
  end)
end

---@param editor Editor
local function enter(editor)
  editor:write('babalint.toml', config('r1', 'r1'))
  editor:write('maps/b', 'BIY.\nFIW.\nbf..')
  editor:enter_board('maps/a', 'BIY.\nFIW.\nbf..')
end

--- Moves the flag out of the stored solution's reach, and stores a new win with these keys.
---@param editor Editor
---@param keys string
local function move_flag_and_store(editor, keys)
  editor:type(':messages clear<CR>Gl2L' .. keys)
  editor:is_told('Stored a win in 3 moves in babalint.toml. Save the level to keep it.')
  editor:sees('Wins in 3 moves')
end

local PLAY, SOLVE = 'gp3l<CR>', ':Babalint solve<CR>'

return function(test)
  test('a solution for an unsaved board stays off the disk, and undo takes back both', function(editor)
    enter(editor)
    for _, case in ipairs({ { PLAY, 'u' }, { SOLVE, 'u' }, { SOLVE, '<C-w>w:edit!<CR><C-w>w' } }) do
      move_flag_and_store(editor, case[1])
      assert(editor:read('babalint.toml') == config('r1', 'r1'))
      editor:type(case[2])
      editor:sees('Wins in 1 move')
      editor:expect('#vim.fn.getbufinfo({ bufmodified = 1 })', 0)
      assert(editor:read('babalint.toml') == config('r1', 'r1'))
    end
  end)

  test('saving a level saves its solution, and not that of another unsaved level', function(editor)
    enter(editor)
    move_flag_and_store(editor, SOLVE)
    editor:type('<C-w>w:edit maps/b<CR>:Babalint play<CR>q')
    move_flag_and_store(editor, PLAY)
    editor:type(':write<CR>')
    config_becomes(editor, config('r1', 'rrr'))
    editor:type('u:write<CR>')
    config_becomes(editor, config('r1', 'r1'))
    editor:type('<C-w>w:buffer maps/a<CR>:write<CR>')
    config_becomes(editor, config('rrr', 'r1'))
  end)

  test('a deleted config stops counting, and the next store works', function(editor)
    editor:write('babalint.toml', solution('a.json', 'r'))
    editor:enter_board('a.json', fixtures.CLEAN)
    editor:type(SOLVE)
    config_becomes(editor, solution('a.json', 'rrr'))
    editor:sees('Wins in 3 moves')
    os.remove(editor.project .. '/babalint.toml')
    editor:type('gp3l')
    editor:sees('<Enter> Store the solution')
    editor:type('<CR>')
    editor:sees('"solution": "rrr"')
  end)

  test('a renamed level keeps its board and entries, and its old name has no diagnostics', function(editor)
    editor:write('babalint.toml', solution('a.json', 'rrr'))
    editor:enter_board('a.json', fixtures.MISSPELT)
    editor:type('<C-w>w')
    editor:lua("vim.lsp.util.rename('a.json', 'b.json')")
    config_becomes(editor, solution('b.json', 'rrr'))
    editor:sees('b.json  4 × 4')
    editor:expect('#vim.diagnostic.get(0) > 0 and #vim.diagnostic.get(0) == #vim.diagnostic.get()', true)
    editor:command('saveas copy.json')
    editor:sees('copy.json  4 × 4')
    editor:settle()
    assert(editor:read('babalint.toml') == solution('b.json', 'rrr'))
  end)
end
