-- Hints, diagnostics and fixes in a level's text.

local fixtures = require('fixtures')

--- Attaches a second server, which has one hint and one diagnostic for any buffer.
local OTHER_SERVER = [[
  local replies = {
    initialize = { capabilities = { inlayHintProvider = true } },
    ['textDocument/inlayHint'] = { { position = { line = 0, character = 1 }, label = 'foreign hint' } },
  }
  local function request(method, _, reply)
    vim.schedule(function() reply(nil, vim.deepcopy(replies[method])) end)
    return true, 1
  end
  local id = vim.lsp.start({ name = 'other', cmd = function()
    return { request = request, notify = function() return true end, is_closing = function() end,
      terminate = function() end }
  end })
  vim.diagnostic.set(vim.lsp.diagnostic.get_namespace(id), 0, { { lnum = 0, col = 0, message = 'foreign' } })
]]

return function(test)
  test('hints and a diagnostic are on screen, and follow an edit', function(editor)
    editor:write('a.json', fixtures.MISSPELT)
    editor:start('a.json')
    editor:sees('"x": 1, "y": 0}, → BABA IS YOU')
    editor:sees(fixtures.MISSPELT_MESSAGE)
    editor:type('/WINN<CR>cwWIN<Esc>')
    editor:sees('→ FLAG IS WIN')
    editor:stops_seeing('■')
  end)

  test('a quick fix mends a word', function(editor)
    editor:write('a.json', fixtures.MISSPELT)
    editor:start('a.json')
    editor:sees(fixtures.MISSPELT_MESSAGE)
    editor:lua('vim.ui.select = function(items, _, choose) choose(items[1], 1) end')
    editor:type('/WINN<CR>gra')
    editor:sees('{"kind": "text:WIN", "x": 2, "y": 2}')
    editor:sees('→ FLAG IS WIN')
  end)

  test('hints come back after the file is read again', function(editor)
    editor:write('a.json', fixtures.CLEAN)
    editor:start('a.json')
    editor:sees('→ BABA IS YOU')
    editor:write('a.json', (fixtures.CLEAN:gsub('BABA', 'KEKE')))
    editor:command('edit!')
    editor:sees('→ KEKE IS YOU')
  end)

  test('hints that the user turned off stay off', function(editor)
    editor:write('a.json', fixtures.CLEAN)
    editor:start('a.json')
    editor:sees('→ BABA IS YOU')
    editor:lua('vim.lsp.inlay_hint.enable(false, { bufnr = 0 })')
    editor:command('%s/WIN/WINN/')
    editor:sees(fixtures.MISSPELT_MESSAGE)
    editor:settle()
    assert(not editor:screen():find('→'))
  end)

  test('hints and virtual text can be left off', function(editor)
    editor:write('a.json', fixtures.MISSPELT)
    editor:start('a.json', { hints = false, virtual_text = false })
    editor:expect('#vim.diagnostic.get(0)', 1)
    editor:settle()
    assert(not editor:screen():find('→') and not editor:screen():find('■'))
  end)

  test('a line takes more hints than in VS Code, unless told otherwise', function(editor)
    local rows = { 'BABA IS YOU', 'FLAG IS WIN', 'ROCK IS PUSH', 'WALL IS STOP', 'baba . .' }
    editor:write('a.json', fixtures.level(rows))
    local count = [[(function()
      local hints = vim.lsp.inlay_hint.get({ bufnr = 0 })
      local last = hints[#hints]
      return last and last.inlay_hint.position.line == 0 and last.inlay_hint.label
    end)()]]
    editor:start('a.json')
    editor:command('%join')
    editor:expect(count, '→ WALL IS STOP ∞')

    editor:write('../other/.git/HEAD', '')
    editor:write('../other/b.json', (fixtures.level(rows):gsub('\n', '')))
    editor:setup({ hint_line_width = 40 })
    editor:edit('../other/b.json')
    editor:expect(count, '+2 more')
  end)

  test('other JSON looks as before, beside a level and with another server', function(editor)
    editor:write('a.json', fixtures.MISSPELT)
    editor:write('other.json', fixtures.OTHER_JSON)
    editor:launch()
    editor:edit('other.json')
    editor:lua(OTHER_SERVER)
    editor:expect("#vim.lsp.get_clients({ name = 'other', bufnr = 0 })", 1)
    local before = editor:screen()

    editor:setup()
    editor:edit('a.json')
    editor:sees('→ BABA IS YOU')
    editor:edit('other.json')
    editor:command('doautocmd FileType')
    editor:settle()
    assert(editor:screen() == before, 'the screen was:\n' .. before)
    editor:expect('#vim.diagnostic.get(0)', 1)

    editor:lua('vim.lsp.inlay_hint.enable(true, { bufnr = 0 })')
    editor:sees('foreign hint')
  end)

  test('hints are on only while the buffer is a level', function(editor)
    editor:start('new.json')
    editor:settle()
    editor:expect('vim.lsp.inlay_hint.is_enabled({ bufnr = 0 })', false)
    editor:lua('vim.fn.setline(1, ...)', vim.split(fixtures.CLEAN, '\n'))
    editor:sees('→ BABA IS YOU')
    editor:type('ggcG{"a": 1}<Esc>')
    editor:expect('vim.lsp.inlay_hint.is_enabled({ bufnr = 0 })', false)
  end)

  test('a long level lists its rules at the top', function(editor)
    editor:write('a.json', fixtures.full_size())
    editor:start('a.json')
    editor:sees('{ → BABA IS YOU  → FLAG IS WIN  → WALL IS STOP')
  end)

  test('a Keke set has hints for each level', function(editor)
    editor:write('set.json', fixtures.KEKE_SET)
    editor:start('set.json')
    editor:sees('→ BABA IS YOU')
    editor:sees('→ KEKE IS YOU')
  end)

  test('non-ASCII text does not shift a hint or a diagnostic', function(editor)
    editor:write('é 🐑.json', (fixtures.MISSPELT:gsub('{"kind"', '{"note": "é🐑", "kind"')))
    editor:start('é 🐑.json')
    editor:sees('"x": 1, "y": 0}, → BABA IS YOU')
    editor:sees(fixtures.MISSPELT_MESSAGE)
    editor:type(']d')
    editor:is_at('é 🐑.json', '"text:WINN"')
  end)
end
