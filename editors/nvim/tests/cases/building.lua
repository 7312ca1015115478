-- The board's edits. The keys are typed all at once, so each must find what the one before did.

local fixtures = require('fixtures')

local START = { 'BABA IS YOU .', '. . . .', 'baba rock . flag' }

--- Each case is keys, from the first tile of `START`, and the level that they make in one edit.
local GESTURES = {
  { 'jcwall<CR>', { 'BABA IS YOU .', 'wall . . .', 'baba rock . flag' } },
  { 'jl3iwall<CR>', { 'BABA IS YOU .', '. wall wall wall', 'baba rock . flag' } },
  { '<Down><Right>cflag is win<CR>', { 'BABA IS YOU .', '. FLAG IS WIN', 'baba rock . flag' } },
  { '$Cflag is win<CR>', { 'BABA IS YOU FLAG', '. . . IS', 'baba rock . WIN' } },
  { 'jcflag is wi<Tab><CR>', { 'BABA IS YOU .', 'FLAG IS WIN .', 'baba rock . flag' } },
  { '9jybla', { 'BABA IS YOU .', '. . . .', 'baba rock+baba . flag' } },
  { '2j2x', { 'BABA IS YOU .', '. . . .', '. . . flag' } },
  { 'ldis', { '. . . .', '. . . .', 'baba rock . flag' } },
  { '2j2K', { 'BABA+baba IS YOU .', '. . . .', '. rock . flag' } },
  { '2j~', { 'BABA IS YOU .', '. . . .', 'baba:down rock . flag' } },
  { '2j2fh', { 'BABA IS YOU .', '. . . .', 'baba:left rock:left . flag' } },
  { '2o', { 'BABA IS YOU .', '. . . .', '. . . .', '. . . .', 'baba rock . flag' } },
  { 'O', { '. . . .', 'BABA IS YOU .', '. . . .', 'baba rock . flag' } },
  { 'go', { 'BABA . IS YOU .', '. . . . .', 'baba . rock . flag' } },
  { 'gO', { '. BABA IS YOU .', '. . . . .', '. baba rock . flag' } },
  { 'j5dd', { 'BABA IS YOU .' } },
  { '$dc', { 'BABA IS YOU', '. . .', 'baba rock .' } },
  { 'R3x2<CR>', { 'BABA IS YOU', '. . .' } },
  { ':Babalint resize 5 1<CR>', { 'BABA IS YOU . .' } },
  { 'yisjlp', { 'BABA IS YOU .', '. BABA IS YOU', 'baba rock . flag' } },
  { '2jyykllp', { 'BABA IS YOU .', 'baba rock . flag', 'baba rock . flag' } },
  { '2jylk3p', { 'BABA IS YOU .', 'baba baba baba .', 'baba rock . flag' } },
  { 'jl<C-v>jlcwall<CR>', { 'BABA IS YOU .', '. wall wall .', 'baba wall wall flag' } },
  { 'v2j$Bwall<CR>', { 'wall wall wall wall', 'wall . . wall', 'wall wall wall wall' } },
  { '2jybv2k2lgl', { 'BABA IS baba .', '. baba . .', 'baba rock . flag' } },
  { 'lvllojjd', { 'BABA . . .', '. . . .', 'baba . . .' } },
  { '2jVd', { 'BABA IS YOU .', '. . . .', '. . . .' } },
  { 'vjD', { 'baba rock . flag' } },
  { 'vlC', { 'YOU .', '. .', '. flag' } },
  { 'jvjlykllp', { 'BABA IS YOU .', '. . baba rock', 'baba rock . flag' } },
  { 'lvisJ<Esc>', { '. . . .', 'BABA IS YOU .', 'baba rock . flag' } },
}

---@param editor Editor
local function enter(editor)
  editor:enter_board('a.json', fixtures.level(START))
end

return function(test)
  test('each gesture edits the level, and is one step to undo and redo', function(editor)
    enter(editor)
    for _, case in ipairs(GESTURES) do
      editor:type('gg' .. case[1])
      editor:has_level('a.json', case[2])
      editor:type('u')
      editor:has_level('a.json', START)
      editor:type('<C-r>')
      editor:has_level('a.json', case[2])
      editor:type('u')
      editor:has_level('a.json', START)
    end
    editor:expect("{ vim.bo.filetype, vim.fn.getbufvar('a.json', '&modified') }", { 'babalint-board', 0 })
  end)

  test('the hints in the text follow an edit on the board', function(editor)
    enter(editor)
    editor:sees('}, → BABA IS YOU')
    editor:type('cROCK<CR>')
    editor:sees('}, → ROCK IS YOU')
  end)

  test('the brush is remembered, and a macro makes a step of each gesture', function(editor)
    enter(editor)
    editor:will_pick('rock')
    editor:type('js')
    editor:sees('brush: rock')
    editor:type(":let @a = 'lr'<CR>3@a")
    editor:has_level('a.json', { START[1], 'rock rock rock rock', START[3] })
    editor:type('2u')
    editor:has_level('a.json', { START[1], 'rock rock . .', START[3] })
  end)

  test('a dot repeats an edit, with its count or its block', function(editor)
    enter(editor)
    editor:type('j2cwall<CR>ll.')
    editor:has_level('a.json', { START[1], 'wall wall wall wall', START[3] })
    editor:type('0vjxll.')
    editor:has_level('a.json', { START[1], '. wall . wall', '. rock . flag' })
    editor:type('o2.')
    editor:sees('4 × 6')
  end)

  test('what is moved passes over other things, and the top of a stack can go alone', function(editor)
    enter(editor)
    editor:type('2jLL')
    editor:has_level('a.json', { START[1], START[2], '. rock baba flag' })
    editor:type('hvlL')
    editor:sees('baba+flag')
    editor:type('K<Esc>')
    editor:has_level('a.json', { START[1], '. . rock baba', '. . . flag' })
    editor:type('JX0p')
    editor:has_level('a.json', { START[1], '. . rock .', 'baba . . flag' })
  end)

  test('Visual mode marks whole tiles, and gv comes back to them', function(editor)
    enter(editor)
    local is_marked = [[(function()
      vim.cmd('redraw')
      local function look(row, word)
        local at = vim.fn.screenpos(0, row, (vim.fn.getline(row):find(word)))
        return vim.fn.screenattr(at.row, at.col + 3)
      end
      return { look(7, 'baba') ~= look(7, 'flag'), look(7, 'rock') ~= look(7, 'flag') }
    end)()]]
    editor:type('jvjl')
    editor:expect(is_marked, { true, true })
    editor:type('<Esc>k')
    editor:expect(is_marked .. '[2]', false)
    editor:type('gv')
    editor:expect(is_marked .. '[2]', true)
  end)

  test('below the picture, motions and yanks are the usual ones', function(editor)
    enter(editor)
    editor:type('2jj/→ BABA<CR>llv$hy')
    editor:expect("vim.fn.getreg('\"')", 'BABA IS YOU  (permanent)')
    editor:type('yy')
    editor:expect("vim.fn.getreg('\"')", '→ BABA IS YOU  (permanent)\n')
    editor:type('x')
    editor:is_told('put the cursor on a tile first')
  end)

  test("a refusal gives the server's reason, and changes nothing", function(editor)
    enter(editor)
    editor:type('H')
    editor:is_told('That tile is off the board.')
    editor:type('$cflag is win<CR>')
    editor:is_told('Those 3 words do not fit there.')
    editor:type('R0 0<CR>')
    editor:is_told('A board has from 1 to')
    editor:type('Rwide<CR>c<Esc>u')
    editor:is_told('give a width and a height')
    editor:is_told('there is nothing to undo')
    editor:type(":call setbufvar('a.json', '&modifiable', 0)<CR>0x")
    editor:is_told("'modifiable' is off")
    editor:has_level('a.json', START)
  end)

  test(':write and :xit on the board save the level', function(editor)
    enter(editor)
    editor:type('jcwall<CR>:write<CR>')
    editor:has_saved('a.json', '"wall"')
    editor:expect("{ vim.bo.modified, vim.fn.getbufvar('a.json', '&modified') }", { false, 0 })
    editor:type('ckeke<CR>:xit<CR>')
    editor:has_saved('a.json', '"keke"')
    editor:expect("vim.fn.bufexists('babalint://board')", 0)
  end)

  test('a mark in the config moves, is undone and is saved with its level', function(editor)
    editor:write('babalint.toml', '[[allow]]\nfile = "a.json"\ncode = "half-sentence"\ncell = [1, 1]')
    editor:enter_board('a.json', fixtures.level({ 'BABA IS YOU', 'ROCK IS .', 'baba . .' }))
    local cell = "vim.fn.getbufline('babalint.toml', 4)"
    editor:type('OO')
    editor:expect(cell, { 'cell = [1, 3]' })
    editor:type('u')
    editor:expect(cell, { 'cell = [1, 2]' })
    assert(editor:read('babalint.toml'):find('[1, 1]', 1, true))
    editor:type(':write<CR>')
    editor:has_saved('babalint.toml', 'cell = [1, 2]')
    editor:type('<C-w>wu')
    editor:expect(cell, { 'cell = [1, 1]' })
    editor:type('2<C-r>')
    editor:expect(cell, { 'cell = [1, 3]' })
  end)

  test(']l goes to the next level of a file, which is then the one edited', function(editor)
    editor:write('babalint.toml', '[[format]]\nfiles = ["*.txt"]\ntype = "lines"\nstart = "== {name}"')
    editor:enter_board('set.txt', '== first\nbaba 0 0\nflag 2 0\n== second\nkeke 0 0\nrock 2 0')
    editor:type(']lL]l')
    editor:sees('keke 1 0')
    editor:sees('baba 0 0')
    editor:is_told('this is the last level')
    editor:type('<C-w>w')
    editor:settle()
    editor:sees('"second"')
  end)

  test('gg and G go to tiles, so that counted moves start from a corner', function(editor)
    enter(editor)
    editor:type('/→ BABA<CR>gg2jl')
    editor:is_at('board', 'rock')
    editor:type('ggG')
    editor:is_at('board', 'baba')
  end)

  test('painting over objects says that they are gone', function(editor)
    enter(editor)
    editor:type('Gcflag is win<CR>')
    editor:is_told('That deleted 2 objects.')
  end)

  test('the board works where OptionSet has replaced BufModifiedSet', function(editor)
    editor:write('a.json', fixtures.CLEAN)
    editor:start('a.json')
    editor:lua([[
      local exists, create = vim.fn.exists, vim.api.nvim_create_autocmd
      vim.fn.exists = function(name) return name == '##BufModifiedSet' and 0 or exists(name) end
      vim.api.nvim_create_autocmd = function(events, options)
        assert(not vim.inspect(events):find('BufModifiedSet'), 'no such event')
        return create(events, options)
      end
    ]])
    editor:type(':Babalint board<CR>')
    editor:sees('q close')
    editor:settle()
    local is_modified = "vim.fn.getbufvar('babalint://board', '&modified')"
    assert(editor:lua("vim.cmd('set modified') return " .. is_modified) == 1)
  end)

  test('g? lists the keys, and keys of the user stay theirs', function(editor)
    editor:write('a.json', fixtures.CLEAN)
    editor:start('a.json')
    editor:command('autocmd FileType babalint-board nnoremap <buffer> r <Cmd>echomsg "mine"<CR>')
    editor:type(':Babalint board<CR><C-w>wg?')
    editor:sees('Outline a box')
    editor:type('qgpg?')
    editor:sees('Undo a move')
    editor:type('qqr')
    editor:is_told('mine')
  end)
end
