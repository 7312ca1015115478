-- `:Babalint rules`, completion, health and help.

local fixtures = require('fixtures')

return function(test)
  test('rules are listed, with the cancelled ones marked', function(editor)
    editor:write('a.json', fixtures.level({ 'BABA IS YOU .', '. . . .', 'BABA IS NOT YOU' }))
    editor:start('a.json')
    editor:settle()
    editor:type(':Babalint rules<CR>')
    editor:is_told('BABA IS NOT YOU\nBABA IS YOU  (cancelled)\nTEXT IS PUSH')
  end)

  test('the rules of a Keke set are grouped by level', function(editor)
    editor:write('set.json', fixtures.KEKE_SET)
    editor:start('set.json')
    editor:settle()
    editor:type(':Babalint rules<CR>')
    editor:is_told('Level 1\n  KEKE IS YOU\n  ROCK IS WIN')
  end)

  test('a buffer that is no level has no rules', function(editor)
    editor:start('notes.txt')
    editor:type(':Babalint rules<CR>')
    editor:is_told('babalint: this buffer is not a level')
  end)

  test('subcommands complete, and a wrong one is explained', function(editor)
    editor:start('notes.txt')
    editor:expect(
      "vim.fn.getcompletion('Babalint ', 'cmdline')",
      { 'board', 'play', 'replay', 'resize', 'review', 'rules', 'solve', 'stop' }
    )
    editor:expect("vim.fn.getcompletion('Babalint ru', 'cmdline')", { 'rules' })
    editor:type(':Babalint dance<CR>')
    editor:is_told('use :Babalint with one of board, play, replay, resize, review, rules, solve, stop')
  end)

  test('checkhealth names the binary and the server', function(editor)
    editor:write('a.json', fixtures.CLEAN)
    editor:start('a.json')
    editor:settle()
    editor:command('checkhealth babalint')
    editor:sees('OK babalint ')
    editor:sees('OK A server is running for ' .. editor.project)
    assert(not editor:screen():find('ERROR') and not editor:screen():find('WARNING'))
  end)

  -- Plug-in managers build no tags for a local folder, so they are shipped.
  test('the shipped help tags are those of the help: else run :helptags doc', function(editor)
    editor:write(
      'doc/babalint.txt',
      table.concat(vim.fn.readfile(editor.plugin .. '/doc/babalint.txt'), '\n')
    )
    vim.cmd.helptags(vim.fn.fnameescape(editor.project .. '/doc'))
    assert(editor:read('doc/tags') == table.concat(vim.fn.readfile(editor.plugin .. '/doc/tags'), '\n'))
  end)

  test('the help has a tag for each command and highlight group', function(editor)
    editor:start('notes.txt')
    local tags = editor:lua("return vim.fn.getcompletion('Babalint', 'highlight')")
    tags = vim.tbl_map(function(group)
      return 'hl-' .. group
    end, tags)
    vim.list_extend(tags, { 'babalint', 'babalint-install', 'babalint.setup()', 'babalint-board' })
    for _, name in ipairs(editor:lua("return vim.fn.getcompletion('Babalint ', 'cmdline')")) do
      table.insert(tags, ':Babalint-' .. name)
    end
    for _, tag in ipairs(tags) do
      editor:command('help ' .. tag)
      editor:is_at('babalint.txt', '*' .. tag .. '*')
    end
  end)
end
