-- Files that are not JSON: those that a config maps, `.baba` sketches and the game's levels.

local fixtures = require('fixtures')

local CLIENTS = "#vim.lsp.get_clients({ name = 'babalint', bufnr = 0 })"

local GRID = fixtures.GRID_FORMAT
local ROOM = 'BIY.\nFIW.\nb..f'

--- Waits until the server has said whether it reads the buffer, and checks that it is left alone.
---@param editor Editor
local function is_left_alone(editor)
  editor:type(':messages clear<CR>:Babalint rules<CR>')
  editor:is_told('this buffer is not a level')
  editor:expect(CLIENTS, 0)
end

return function(test)
  test('a mapped file with any ending gets hints on its own lines, and others do not', function(editor)
    editor:write('babalint.toml', GRID)
    editor:write('notes.txt', ROOM)
    editor:launch()
    editor:setup()
    for _, file in ipairs({ 'maps/a.room', 'maps/b.txt', 'maps/c' }) do
      editor:write(file, ROOM)
      editor:edit(file)
      editor:sees('BIY. → BABA IS YOU ∞\nFIW. → FLAG IS WIN ∞')
    end
    editor:write('maps/b.txt', 'FIY.\nBIW.\nb..f')
    editor:command('edit! maps/b.txt | edit! | set filetype=conf')
    editor:sees('FIY. → FLAG IS YOU')
    editor:edit('notes.txt')
    is_left_alone(editor)
  end)

  test("a finding is on the author's symbol, and has its fix", function(editor)
    editor:write('babalint.toml', '[[format]]\nfiles = ["*.lvl"]\ntype = "lines"')
    editor:write('a.lvl', 'text_baba 0 0\ntext_is 1 0\n  text_yuo 2 0\nbaba 0 1')
    editor:start('a.lvl')
    editor:sees('did you mean YOU?')
    editor:will_pick('YOU')
    editor:type('2G]d')
    editor:is_at('a.lvl', 'text_yuo')
    editor:type('gra')
    editor:sees('text_is 1 0 → BABA IS YOU')
  end)

  test('a file is attached when the config comes to map it, and let go when it stops', function(editor)
    editor:write('maps/a.room', ROOM)
    editor:start('maps/a.room')
    editor:command('split babalint.toml')
    editor:settle()
    editor:lua('vim.fn.setline(1, ...)', vim.split(GRID, '\n'))
    editor:command('write')
    editor:sees('BIY. → BABA IS YOU')
    editor:command('%s/maps/rooms/')
    editor:stops_seeing('→ BABA IS YOU')
    editor:command('wincmd w')
    editor:expect(CLIENTS, 0)
  end)

  test('a config that another program writes later starts the server', function(editor)
    editor:write('maps/a.room', ROOM)
    editor:start('maps/a.room')
    is_left_alone(editor)
    editor:write('babalint.toml', GRID)
    editor:command('doautocmd FocusGained')
    editor:sees('BIY. → BABA IS YOU')
  end)

  test('no server starts for other files where there is no config', function(editor)
    editor:write('scanner.l', '%%\n. ;')
    editor:start('notes.txt')
    for _, file in ipairs({ 'scanner.l', 'main.c', 'Cargo.toml', 'LICENSE' }) do
      editor:edit(file)
      is_left_alone(editor)
    end
    editor:expect('vim.api.nvim_get_proc_children(vim.fn.getpid())', {})
  end)

  test(
    'a grid is edited on the board, refuses a stack, and keeps its solution in the config',
    function(editor)
      editor:write('babalint.toml', GRID)
      editor:enter_board('maps/a.room', ROOM)
      editor:type('2jL')
      editor:expect("vim.fn.getbufline('maps/a.room', 3)", { '.b.f' })
      editor:type('2L')
      editor:is_told('there is no room at (3, 2)')
      editor:type('gpll<CR>')
      editor:is_told('Save the level to keep it')
      editor:type(':write<CR>')
      editor:has_saved('babalint.toml', 'moves = "rr"')
    end
  )

  test('a .baba sketch has hints and a board, with no config', function(editor)
    editor:enter_board('a.baba', 'BABA IS YOU\nbaba .  .')
    editor:sees('BABA IS YOU → BABA IS YOU')
    editor:type('j$cflag<CR>:write<CR>')
    editor:has_saved('a.baba', 'flag')
  end)

  test("a game's level opens with a board, which is played and not edited", function(editor)
    for _, ending in ipairs({ 'l', 'ld' }) do
      local original = editor.plugin .. '/../../levels/broken/missing-level.' .. ending
      assert(vim.uv.fs_copyfile(original, editor.project .. '/a.' .. ending))
    end
    editor:write('b.json', fixtures.CLEAN)
    editor:start('a.l')
    editor:sees('read-only')
    editor:sees('[missing-level]')
    editor:type('<C-w>wx')
    editor:is_told('This file is never written')
    editor:type('gp<Space>')
    editor:sees('playing, move 1')
    editor:expect("vim.fn.getbufvar('a.l', '&modified')", 0)
    editor:type('q<C-w>w:edit b.json<CR>')
    editor:sees('b.json  4 × 4')
  end)
end
