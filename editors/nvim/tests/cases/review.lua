-- The review, accepting a way, and advice in a game.

local fixtures = require('fixtures')

--- Either noun can be pushed up to IS WIN. The way by the rock is longer, so all its parts are spare.
local TWO_WAYS =
  fixtures.level({ '. IS WIN . IS WIN', 'FLAG . . ROCK . .', 'baba flag . . rock rock', 'BABA IS YOU' })

--- Pushed to the right, WIN is stuck against the edge.
local PUSH = fixtures.level({ 'BABA IS YOU .', 'FLAG IS . .', '. . WIN .', 'flag . baba .' })

local FADED = [[{
  #vim.tbl_filter(function(mark) return mark[4].hl_group == 'BabalintSpare' end,
    vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true })),
  #vim.diagnostic.get(vim.fn.bufnr('a.json'), { severity = vim.diagnostic.severity.HINT }),
}]]

return function(test)
  test('a review fades what is spare, until an edit changes the puzzle or it is closed', function(editor)
    editor:write('a.json', TWO_WAYS)
    editor:start('a.json')
    editor:type(':Babalint review<CR>')
    editor:sees('Best win: 3 moves, proved the fewest')
    editor:expect(FADED, { 5, 4 })
    editor:type('/every rock<CR><CR>')
    editor:is_at('board', 'rock')
    editor:type('J')
    editor:stops_seeing('Best win')
    editor:expect(FADED, { 0, 0 })
    editor:type('u')
    editor:expect(FADED, { 5, 4 })
    editor:type('gr')
    editor:expect(FADED, { 0, 0 })
  end)

  test('a way is watched and accepted as one undo step, and the other is then a shortcut', function(editor)
    editor:enter_board('a.json', TWO_WAYS)
    editor:type('gr')
    editor:is_at('board', '3 moves: forms FLAG IS WIN')
    editor:type('<CR>$')
    editor:sees('ga Accept into expect')
    editor:type('ga')
    editor:sees('"expect": {"forms": ["FLAG IS WIN"]')
    editor:sees('A win in 6 moves forms ROCK IS WIN')
    editor:is_at('board', '3 moves: forms FLAG IS WIN')
    editor:type('/A win in 6<CR>ga')
    editor:sees('"forms": ["ROCK IS WIN"]')
    editor:stops_seeing('ga accept')
    editor:type('2u')
    editor:stops_seeing('"expect"')
  end)

  test('a way that the file cannot hold goes into the config, and its shortcut has a fix', function(editor)
    editor:write('babalint.toml', '')
    local sketch = '. IS WIN . IS WIN\nFLAG . . ROCK . .\nbaba flag . . rock .\nBABA IS YOU . . .'
    editor:enter_board('a.baba', sketch)
    editor:type('gr')
    editor:is_at('board', '3 moves')
    editor:type('ga')
    editor:has_saved('babalint.toml', 'FLAG IS WIN')
    editor:sees('there is a shortcut')
    editor:will_pick('Accept the win in 6 moves')
    editor:type('<C-w>wgg0gra')
    editor:has_saved('babalint.toml', 'ROCK IS WIN')
    editor:stops_seeing('hortcut')
  end)

  test('a code action reviews the level', function(editor)
    editor:write('a.json', TWO_WAYS)
    editor:start('a.json')
    editor:settle()
    editor:will_pick('Review the level')
    editor:type('gra')
    editor:sees('2 ways to win')
  end)

  test('a review or a search that takes long shows that, and can be stopped', function(editor)
    local open, rocks = ('. '):rep(11) .. '.', ('. rock '):rep(5) .. '. .'
    local rules = 'BABA IS YOU FLAG IS WIN WALL IS STOP ROCK IS PUSH'
    local rows = { rules, 'baba', rocks, open, rocks, open, rocks, open, 'wall wall wall', 'flag . rock' }
    editor:enter_board('a.json', fixtures.level(rows))
    editor:type('gr')
    editor:sees('Reviewing, for up to 10 seconds')
    editor:type('gr')
    editor:sees('gr review')
    editor:type(':Babalint solve<CR>')
    editor:sees('up to a minute')
    editor:type(':Babalint stop<CR>')
    editor:stops_seeing('up to a minute')
  end)

  test('a game gives a hint, and says when no win is left', function(editor)
    editor:enter_board('a.json', PUSH)
    editor:type('gp?')
    editor:sees('Hint: go up, and aim to form FLAG IS WIN.')
    editor:type('h')
    editor:stops_seeing('Hint:')
    editor:type('klh')
    editor:sees('No win is left after move 3.')
    editor:type('2u')
    editor:sees('Still playing after 2 moves')
  end)
end
