-- The workspace: its root, its config and the files that are not open.

local fixtures = require('fixtures')

local ROOT = "vim.lsp.get_clients({ name = 'babalint', bufnr = 0 })[1].root_dir or 'none'"

---@param file string
local function codes_in(file)
  return ([[vim.iter(vim.diagnostic.get()):map(function(diagnostic)
    return vim.fs.basename(vim.fn.bufname(diagnostic.bufnr)) == %q and diagnostic.code or nil
  end):totable()]]):format(file)
end

return function(test)
  test('the root is the repository, or else the config, and never the home folder', function(editor)
    editor:write('pack/babalint.toml', '')
    editor:write('../plain/babalint.toml', '')
    editor:write('../.git/HEAD', '')
    editor:launch()
    editor:setup()
    for file, root in pairs({
      ['pack/a.json'] = editor.project,
      ['../plain/deep/a.json'] = editor.home .. '/plain',
      ['../stray/a.json'] = 'none',
    }) do
      editor:write(file, fixtures.CLEAN)
      editor:edit(file)
      editor:settle()
      editor:expect(ROOT, root)
      editor:sees('→ BABA IS YOU')
    end
  end)

  test('a mistake in babalint.toml is a diagnostic, and other TOML is left alone', function(editor)
    editor:write('babalint.toml', 'dialekt = "classic"')
    editor:write('Cargo.toml', 'dialekt = "classic"')
    editor:start('Cargo.toml')
    editor:edit('babalint.toml')
    editor:sees('■')
    editor:sees('dialect')
    editor:expect("#vim.lsp.get_clients({ bufnr = vim.fn.bufnr('Cargo.toml') })", 0)
    editor:type('cwdialect<Esc>')
    editor:stops_seeing('■')
  end)

  test('an edit to babalint.toml reaches a hidden level and its board', function(editor)
    editor:write('a.json', fixtures.MISSPELT)
    editor:start('a.json')
    editor:sees(fixtures.MISSPELT_MESSAGE)
    editor:type(':Babalint board<CR>')
    editor:sees('error[unknown-word]')
    editor:edit('babalint.toml')
    editor:settle()
    editor:type('iextend-words = [{ name = "WINN", role = "property" }]<Esc>')
    editor:sees('→ FLAG IS WINN')
    editor:command('buffer a.json')
    editor:sees('"y": 2}, → FLAG IS WINN')
  end)

  test('a closed file is checked again when it changes on disk', function(editor)
    editor:write('a.json', fixtures.CLEAN)
    editor:write('closed.json', fixtures.MISSPELT)
    editor:start('a.json')
    editor:expect(codes_in('closed.json'), { 'unknown-word' })
    editor:write('closed.json', (fixtures.CLEAN:gsub('"x": 3', '"x": 30')))
    editor:expect(codes_in('closed.json'), { 'out-of-bounds' })
    editor:write('closed.json', fixtures.CLEAN)
    editor:expect(codes_in('closed.json'), {})
  end)
end
