-- Runs each test of `cases/` with a folder and a Neovim of its own.

local here = vim.fs.dirname(vim.fn.fnamemodify(arg[0], ':p'))
package.path = here .. '/?.lua;' .. package.path

local Editor = require('editor')

local passed, failed = 0, 0

---@param name string
---@param body fun(editor: Editor)
local function test(name, body)
  if not name:find(arg[1] or '', 1, true) then
    return
  end
  local editor = Editor.new(vim.fs.dirname(here))
  local is_ok, problem = xpcall(function()
    body(editor)
    editor:assert_no_lua_error()
  end, debug.traceback)
  if is_ok then
    passed = passed + 1
    io.write('ok    ', name, '\n')
  else
    failed = failed + 1
    io.write('FAIL  ', name, '\n', tostring(problem), '\n', editor:describe(), '\n')
  end
  io.flush()
  editor:dispose()
end

for file in vim.fs.dir(here .. '/cases') do
  dofile(here .. '/cases/' .. file)(test)
end

io.write(('%d passed, %d failed\n'):format(passed, failed))
vim.cmd.cquit({ count = failed == 0 and passed > 0 and 0 or 1 })
