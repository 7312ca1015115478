-- Finding, starting and stopping the server.

local fixtures = require('fixtures')

---@param editor Editor
---@return integer pid
local function start_server(editor)
  editor:write('a.json', fixtures.CLEAN)
  editor:start('a.json')
  editor:sees('→ BABA IS YOU')
  local children = editor:lua('return vim.api.nvim_get_proc_children(vim.fn.getpid())')
  assert(#children == 1, 'expected one child process')
  return children[1]
end

---@param editor Editor
---@param pid integer
local function wait_for_end(editor, pid)
  editor:wait('the server to end', function()
    -- An orphan that has ended stays in the process table until something reaps it.
    local stat = io.open(('/proc/%d/stat'):format(pid))
    local is_zombie = stat and (stat:read('*a') or ''):find('%) Z ')
    if stat then
      stat:close()
    end
    return is_zombie or not vim.uv.kill(pid, 0)
  end)
end

---@param editor Editor
---@param folder string
---@return string path
local function link_binary(editor, folder)
  local path = ('%s/%s/babalint'):format(editor.home, folder)
  vim.fn.mkdir(vim.fs.dirname(path))
  assert(vim.uv.fs_symlink(editor.binary, path))
  return path
end

return function(test)
  for name, line in pairs({
    ['setup with no options'] = "require('babalint').setup()",
    ['the plain vim.lsp config'] = "vim.lsp.enable('babalint')",
  }) do
    test(name .. ' finds the binary on PATH', function(editor)
      editor:write('a.json', fixtures.MISSPELT)
      editor:launch()
      editor:lua('vim.env.PATH = ...', vim.fs.dirname(link_binary(editor, 'bin')))
      editor:lua(line)
      editor:edit('a.json')
      editor:expect('vim.tbl_get(vim.diagnostic.get(0), 1, "code")', 'unknown-word')
    end)
  end

  test("the binary's path may hold a tilde, spaces and a shell's marks", function(editor)
    link_binary(editor, 'my tools; $x')
    editor:write('a.json', fixtures.CLEAN)
    editor:start('a.json', { binary = '~/my tools; $x/babalint' })
    editor:sees('→ BABA IS YOU')
  end)

  test('a missing binary is said once, and again by commands and checkhealth', function(editor)
    local message = 'babalint: cannot run `no-babalint`; see :help babalint-install'
    editor:start('a.json', { binary = 'no-babalint' })
    editor:is_told(message)
    editor:edit('b.json')
    assert(vim.trim(editor:messages()) == message)
    editor:type(':Babalint board<CR>')
    editor:is_told(message .. '\n' .. message)
    editor:command('checkhealth babalint')
    editor:sees('ERROR Cannot run')
  end)

  test('a wrong option is explained', function(editor)
    editor:launch()
    editor:type(":lua require('babalint').setup({ path = 'x' })<CR>")
    editor:is_told('there is no option `path`; the options are binary, hint_line_width, hints, virtual_text')
    editor:type(":lua require('babalint').setup({ hints = 'no' })<CR>")
    editor:is_told('the option `hints` must be a boolean')
  end)

  test('the server ends when its client is stopped', function(editor)
    local pid = start_server(editor)
    editor:lua("vim.lsp.get_clients({ name = 'babalint' })[1]:stop()")
    wait_for_end(editor, pid)
    editor:stops_seeing('→ BABA IS YOU')
  end)

  test('the server ends when Neovim quits', function(editor)
    local pid = start_server(editor)
    editor:type(':qall<CR>')
    wait_for_end(editor, pid)
    editor:wait('Neovim to end', function()
      return not editor:is_running()
    end)
  end)
end
