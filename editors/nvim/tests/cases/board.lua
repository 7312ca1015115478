-- `:Babalint board`.

local fixtures = require('fixtures')

local WINDOWS = "vim.fn.winnr('$')"

--- The text of the board that has a highlight group.
---@param group string
local function inked(group)
  return ([[(function()
    local buf, texts = vim.fn.bufnr('babalint://board'), {}
    for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buf, -1, 0, -1, { details = true })) do
      if mark[4].hl_group == %q then
        vim.list_extend(texts, vim.api.nvim_buf_get_text(buf, mark[2], mark[3], mark[2], mark[4].end_col, {}))
      end
    end
    return table.concat(texts, ' ')
  end)()]]):format(group)
end

---@param editor Editor
---@param text string
local function open_board(editor, text)
  editor:write('a.json', text)
  editor:start('a.json')
  editor:type(':Babalint board<CR>')
  editor:sees('q close')
end

return function(test)
  test('the board is coloured, and follows the cursor and edits', function(editor)
    open_board(editor, fixtures.CLEAN)
    editor:sees('a.json  4 × 4')
    editor:expect(inked('BabalintNoun'), 'BABA FLAG')
    editor:expect(inked('BabalintObject'), 'baba flag')
    editor:type('7G0')
    editor:sees('»YOU')
    editor:expect(inked('BabalintSelected'), '» YOU')
    editor:type('$T:lr1')
    editor:expect(inked('BabalintLooseProperty'), 'YOU')
    editor:expect(inked('BabalintNoun'), 'FLAG')
  end)

  test('permanent rules are marked, what can form is listed, and a word shades its reach', function(editor)
    local rows = 'BABA IS YOU . ././. FLAG IS WIN/./ROCK IS/./baba rock flag KEY .'
    open_board(editor, fixtures.level(vim.split(rows, '/')))
    editor:sees('}, → BABA IS YOU ∞')
    editor:sees('→ BABA IS YOU  (permanent)')
    editor:sees('Can form')
    editor:sees('ROCK IS WIN')
    assert(not editor:screen():find('WIN ∞') and not editor:screen():find('WIN  (permanent)', 1, true))
    local shaded = ("vim.trim((%s:gsub('%%s+', ' ')))"):format(inked('BabalintReach'))
    editor:type('/text:KEY<CR>')
    editor:expect(shaded, 'baba rock flag » KEY ·')
    editor:type('<C-w>wgg')
    editor:expect(shaded, '[ BABA')
    editor:type('j')
    editor:expect(shaded, '')
    editor:type('ggvisJL<Esc>')
    editor:stops_seeing('(permanent)')
    editor:stops_seeing('∞')
    editor:sees('}, → BABA IS YOU')
  end)

  test('highlight groups have a look in light and dark, and after a new colour scheme', function(editor)
    open_board(editor, fixtures.CLEAN)
    for _, command in ipairs({ 'set background=light', 'set background=dark', 'colorscheme habamax' }) do
      editor:command(command)
      editor:expect(
        [[vim.tbl_filter(function(group)
          return vim.tbl_isempty(vim.api.nvim_get_hl(0, { name = group, link = false }))
        end, vim.fn.getcompletion('Babalint', 'highlight'))]],
        {}
      )
    end
  end)

  test('Enter jumps to an object, past non-ASCII text', function(editor)
    open_board(editor, (fixtures.CLEAN:gsub('{"kind"', '{"note": "é🐑", "kind"')))
    editor:type(':Babalint board<CR>/flag<CR><CR>')
    editor:is_at('a.json', '"flag", "x": 3')
    editor:sees('»flag')
  end)

  test('Enter jumps to a rule and to a finding, and not from an empty tile', function(editor)
    open_board(editor, fixtures.MISSPELT)
    editor:type('<C-w>w/→ BABA<CR><CR>')
    editor:is_at('a.json', '"text:IS", "x": 1, "y": 0')
    editor:type('<C-w>w/unknown-word<CR><CR>')
    editor:is_at('a.json', '"text:WINN"')
    editor:type('<C-w>wgg/·<CR><CR>')
    editor:is_at('board', '·')
  end)

  test('the cursor in the board stays on its tile when the columns shift', function(editor)
    open_board(editor, fixtures.CLEAN)
    editor:type('<C-w>w/flag<CR>')
    editor:is_at('board', 'flag')
    local change = 'vim.api.nvim_buf_set_lines(vim.fn.bufnr("a.json"), 10, 11, true, { ... })'
    editor:lua(change, '{"kind": "scissors", "x": 0, "y": 3},')
    editor:sees('3  scissors')
    editor:is_at('board', 'flag')
  end)

  test('a count picks an object from a stack', function(editor)
    open_board(editor, fixtures.level({ 'BABA IS YOU', 'rock+baba . .' }))
    editor:sees('rock+baba')
    editor:type('<C-w>w/rock+<CR>2<CR>')
    editor:is_at('a.json', '"baba"')
  end)

  test('the board stays up while the JSON is half typed, or no level at all', function(editor)
    open_board(editor, fixtures.CLEAN)
    editor:type('7Go{"kind": "te')
    editor:sees('(partly read)')
    editor:expect(inked('BabalintNoun'), 'BABA FLAG')
    editor:type('<Esc>ggcG{"a": 1}<Esc>')
    editor:sees('(out of date)')
    editor:type('<C-w>w/flag<CR><CR>')
    editor:is_told('the board is out of date')
    editor:type('<C-w>wuu')
    editor:stops_seeing('(out of date)')
  end)

  test('the board shows the level of a Keke set that the cursor is in', function(editor)
    open_board(editor, fixtures.KEKE_SET)
    editor:expect(inked('BabalintObject'), 'baba flag')
    editor:type('3G')
    editor:expect(inked('BabalintObject'), 'keke rock')
    editor:type('<C-w>w/keke<CR><CR>')
    editor:is_at('a.json', 'k..r')
  end)

  test('the board follows to another level, and ignores other JSON', function(editor)
    editor:write('b.json', fixtures.level({ 'KEKE IS YOU', 'keke . .' }))
    editor:write('other.json', fixtures.OTHER_JSON)
    open_board(editor, fixtures.CLEAN)
    editor:edit('b.json')
    editor:sees('b.json  3 × 2')
    editor:edit('other.json')
    editor:settle()
    editor:sees('b.json  3 × 2')
    editor:type('<C-w>w/keke<CR><CR>')
    editor:is_at('b.json', '"keke"')
  end)

  test('the board closes on q and with its level, and opens again', function(editor)
    open_board(editor, fixtures.CLEAN)
    editor:expect('vim.fn.winlayout()[1]', 'row')
    editor:type('<C-w>wq')
    editor:expect(WINDOWS, 1)
    editor:type(':horizontal Babalint board<CR>')
    editor:expect('vim.fn.winlayout()[1]', 'col')
    editor:command('bdelete')
    editor:expect("vim.fn.bufexists('babalint://board')", 0)
  end)

  test('the code lens opens the board of its level', function(editor)
    editor:write('set.json', fixtures.KEKE_SET)
    editor:start('set.json')
    editor:settle()
    editor:lua([[
      local client = vim.lsp.get_clients({ name = 'babalint' })[1]
      local params = { textDocument = vim.lsp.util.make_text_document_params() }
      client:exec_cmd(client:request_sync('textDocument/codeLens', params, 30000).result[4].command)
    ]])
    editor:sees('q close')
    editor:expect(inked('BabalintObject'), 'keke rock')
  end)

  test('a level of a large set is found by number or name, and its number always shows', function(editor)
    local levels = {}
    for index = 1, 184 do
      levels[index] = { name = index == 78 and 'Swamp' or ('room '):rep(9), ascii = '_____\n_B12_\n_____' }
    end
    editor:enter_board('set.json', vim.json.encode({ levels = levels }))
    editor:type(':Babalint board swamp<CR>')
    editor:sees('level 77, "Swamp"')
    editor:type('gl0<CR>')
    editor:sees('level 0,')
    editor:type(':vertical resize 20<CR>140gl')
    editor:sees('level 140,')
    editor:type('500gl')
    editor:is_told('the numbers go from 0 to 183')
  end)

  test('an empty file is offered a starter level, in its own format', function(editor)
    editor:start('levels/new.json')
    editor:sees('offers a starter level')
    editor:will_pick('starter')
    editor:type(':Babalint board<CR>')
    editor:sees('new.json  9 × 5')
    editor:stops_seeing('offers a starter level')
    editor:command('set hidden | edit sketch.baba')
    editor:type(':Babalint board<CR>')
    editor:sees('sketch.baba  9 × 5')
    assert(not editor:screen():find('"objects"'))
  end)

  test('other JSON has no board', function(editor)
    editor:write('other.json', fixtures.OTHER_JSON)
    editor:start('other.json')
    editor:settle()
    editor:type(':Babalint board<CR>')
    editor:is_told('babalint: This file')
    editor:expect(WINDOWS, 1)
  end)
end
