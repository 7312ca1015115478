-- Completion, rename, and the actions that reach beyond the level's own text.

local fixtures = require('fixtures')

local OBJECTS = [[(function()
  local is_json, level = pcall(vim.json.decode, table.concat(vim.fn.getline(1, '$'), '\n'))
  return is_json and level.objects and #level.objects
end)()]]

---@param editor Editor
---@param text string
local function open(editor, text)
  editor:write('a.json', text)
  editor:start('a.json')
  editor:settle()
end

return function(test)
  test('a word that is added to the word list is saved there', function(editor)
    editor:write('babalint.toml', 'words = "words.json"')
    editor:write('words.json', '[{"name": "BABA", "role": "noun"}, {"name": "IS", "role": "operator"}]')
    open(editor, fixtures.level({ 'BABA IS GLOW', 'baba . .' }))
    editor:sees('■')
    editor:will_pick('words.json')
    editor:type('/GLOW<CR>gra')
    editor:has_saved('words.json', 'GLOW')
    editor:is_told('saved words.json')
  end)

  test('a mark that goes into the config is saved there', function(editor)
    editor:write('babalint.toml', '')
    open(editor, '{"levels":[{"id":1,"ascii":"_____\\n_B12_\\n_F13_\\n_b.f_\\n_..._\\n_R1._\\n_____"}]}')
    editor:expect('#vim.diagnostic.get(0)', 1)
    editor:will_pick('babalint.toml')
    editor:type(']dgra')
    editor:has_saved('babalint.toml', 'half-sentence')
    editor:expect('#vim.diagnostic.get(0)', 0)
  end)

  test('a completed object is valid JSON', function(editor)
    open(editor, fixtures.CLEAN)
    editor:type('7Go<C-x><C-o>')
    editor:expect('vim.fn.pumvisible()', 1)
    editor:type('<C-y>')
    editor:expect(OBJECTS, 9)
  end)

  test('a completed object of several lines is indented as its neighbours are', function(editor)
    local object = '    {\n      "kind": "baba",\n      "x": 0,\n      "y": 0\n    }'
    open(editor, '{\n  "width": 3,\n  "height": 3,\n  "objects": [\n' .. object .. '\n  ]\n}')
    editor:command('set expandtab shiftwidth=2')
    editor:type('9GA,<CR><C-x><C-o>')
    editor:expect('vim.fn.pumvisible()', 1)
    editor:type('<C-y>')
    editor:expect(OBJECTS, 2)
    editor:expect('vim.tbl_map(vim.fn.indent, { 10, 11, 12, 13, 14 })', { 4, 6, 6, 6, 4 })
  end)

  test('renaming a noun changes its words and its objects', function(editor)
    open(editor, fixtures.CLEAN)
    editor:type('/BABA<CR>grn')
    editor:expect('vim.fn.getcmdline()', 'BABA')
    editor:type('<C-u>keke<CR>')
    editor:has_level('a.json', { 'KEKE IS YOU .', '. . . .', 'FLAG IS WIN .', 'keke . . flag' })
  end)

  test('the lens gives the verdict, and stores the win when it is run', function(editor)
    open(editor, fixtures.CLEAN)
    editor:wait('the verdict', function()
      editor:lua(
        'if vim.lsp.codelens.enable then vim.lsp.codelens.enable() else vim.lsp.codelens.refresh() end'
      )
      return editor:screen():find('Wins in 3 moves')
    end)
    editor:will_pick('Store')
    editor:type('4G:lua vim.lsp.codelens.run()<CR>')
    editor:sees('"solution": "rrr"')
  end)

  test('storing a new win is the first fix of a broken solution', function(editor)
    open(editor, fixtures.with(fixtures.CLEAN, '"solution": "r"'))
    editor:expect('#vim.diagnostic.get(0)', 1)
    editor:will_pick('')
    editor:type(']dgra')
    editor:sees('"solution": "rrr"')
  end)

  test('an unread key has no good verdict until its fix is taken', function(editor)
    open(editor, fixtures.with(fixtures.CLEAN, '"soluton": "rrr"'))
    editor:type(':Babalint board<CR>')
    editor:sees('warning[unread-key]')
    editor:sees('"soluton" cannot')
    editor:will_pick('')
    editor:type(']dgra')
    editor:sees('"solution": "rrr"')
    editor:stops_seeing('soluton')
    editor:sees('Wins in 3 moves')
  end)

  test('an inert wall has a fix, and a solution that cannot be judged says so', function(editor)
    local rows = { 'BABA IS YOU', 'FLAG IS WIN', 'baba wall flag', '. . .', '. . .' }
    local code = 'vim.tbl_get(vim.diagnostic.get(0), 1, "code")'
    open(editor, fixtures.level(rows))
    editor:expect(code, 'inert-object')
    editor:will_pick('WALL IS STOP')
    editor:type(']dgra')
    editor:sees('→ WALL IS STOP')
    rows = { 'BABA IS YOU', 'FLAG IS WIN', 'BABA IS HOLD', 'baba . flag' }
    editor:write('b.json', fixtures.with(fixtures.level(rows), '"dialect": "game", "solution": "rr"'))
    editor:command('set hidden | edit b.json')
    editor:expect(code, 'unchecked-solution')
  end)

  test('the solve action and :Babalint solve store a win', function(editor)
    open(editor, fixtures.CLEAN)
    editor:will_pick('tore')
    editor:type('gra')
    editor:sees('"solution": "rrr"')
    editor:type('u')
    editor:stops_seeing('"solution"')
    editor:type(':Babalint solve<CR>')
    editor:sees('"solution": "rrr"')
  end)
end
