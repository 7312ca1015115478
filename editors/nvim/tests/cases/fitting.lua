-- The board's window fits its picture.

local fixtures = require('fixtures')

--- Whether no line of the board is cut, and it is scrolled neither way.
local FITS = [[vim.api.nvim_win_call(vim.fn.bufwinid('babalint://board'), function()
  local view = vim.fn.winsaveview()
  return view.leftcol == 0 and view.topline == 1 and vim.iter(vim.fn.getline(1, '$')):all(function(line)
    return vim.fn.strwidth(line) <= vim.fn.winwidth(0)
  end)
end)]]
local WIDTH = "vim.fn.winwidth(vim.fn.bufwinid('babalint://board'))"

return function(test)
  test('the board grows for a wide level, and shrinks for a narrow one', function(editor)
    editor:write('wide.json', fixtures.full_size())
    editor:enter_board('a.json', fixtures.CLEAN)
    local narrow = editor:lua('return ' .. WIDTH)
    editor:type('<C-w>w:edit wide.json<CR>G3k')
    editor:sees('wide.json  33 × 18')
    editor:expect(FITS, true)
    editor:expect(('{ %s > %d, vim.fn.winwidth(0) >= 59 }'):format(WIDTH, narrow), { true, true })
    editor:edit('a.json')
    editor:expect(WIDTH, narrow)
  end)

  test('a width that the user gives is kept, and the picture is drawn for it', function(editor)
    editor:write('wide.json', fixtures.full_size())
    editor:start('wide.json')
    editor:type(':vertical Babalint board<CR><C-w>w:vertical resize 75<CR>')
    editor:sees('→ BABA IS YOU')
    editor:expect(WIDTH, 75)
    editor:type('jlx')
    editor:stops_seeing('→ BABA IS YOU')
    editor:expect(FITS, true)
    editor:expect(WIDTH, 75)
  end)

  test('a full-size level is edited and played in 80 columns, and in bands in 50', function(editor)
    editor:write('wide.json', fixtures.full_size())
    editor:start('wide.json')
    editor:command('set columns=80 lines=30 cmdheight=1')
    editor:type(':Babalint board<CR><C-w>w')
    editor:sees('\n17 ')
    editor:expect(FITS, true)
    editor:type('gp9j29l')
    editor:sees('playing, move 38')
    editor:type('l')
    editor:sees('Won in 39 moves')
    editor:type('q:set columns=50<CR>')
    editor:wait('two bands', function()
      return editor:lua([[return #vim.fn.matchbufline('%', '^17 ', 1, '$')]]) == 2
    end)
    editor:type('0$hx')
    editor:expect([[#vim.fn.matchbufline('wide.json', '"flag"', 1, '$')]], 0)
  end)

  test('the cursor goes where a huge board is not drawn yet', function(editor)
    editor:enter_board('a.json', (fixtures.CLEAN:gsub('": 4,', '": 500,')))
    editor:type('400l300jcwall<CR>')
    editor:sees('{"kind": "wall", "x": 400, "y": 300}')
  end)
end
