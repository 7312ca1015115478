-- A real Neovim in a child process, driven by keys and read from its screen.

local PATIENCE_MS = tonumber(vim.env.PATIENCE_MS) or 30000

---@class Editor
---@field plugin string The plug-in's folder.
---@field binary string
---@field home string A temporary folder, which is the editor's home.
---@field project string A repository inside it, where the editor starts.
---@field private job? integer
---@field private watchdog? uv.uv_timer_t
local Editor = {}
Editor.__index = Editor

---@param plugin string
---@return Editor
function Editor.new(plugin)
  local home = vim.fn.tempname()
  vim.fn.mkdir(home .. '/project/.git', 'p')
  home = assert(vim.uv.fs_realpath(home))
  local binary = vim.fn.fnamemodify(vim.fn.exepath(vim.env.BABALINT_BIN), ':p')
  assert(vim.fn.executable(binary) == 1, 'BABALINT_BIN is not an executable file')
  return setmetatable({ plugin = plugin, binary = binary, home = home, project = home .. '/project' }, Editor)
end

--- Starts Neovim with the plug-in on its runtime path, but not set up.
function Editor:launch()
  local env = { HOME = self.home }
  for _, kind in ipairs({ 'CONFIG', 'DATA', 'STATE', 'CACHE' }) do
    env['XDG_' .. kind .. '_HOME'] = self.home .. '/.' .. kind:lower()
  end
  local command = { vim.v.progpath, '--clean', '-n', '--headless', '--embed' }
  self.job = vim.fn.jobstart(command, { rpc = true, cwd = self.project, env = env })
  -- A request to an editor that is stuck at a prompt would never return.
  local pid = vim.fn.jobpid(self.job)
  self.watchdog = assert(vim.uv.new_timer())
  self.watchdog:start(4 * PATIENCE_MS, 0, function()
    vim.uv.kill(pid, 'sigkill')
  end)
  self:command('set columns=180 lines=60 cmdheight=12 nomore')
  self:lua('vim.opt.runtimepath:append(...)', self.plugin)
end

--- Starts Neovim, sets the plug-in up and edits a file.
---@param file string
---@param options? babalint.Options
function Editor:start(file, options)
  self:launch()
  self:setup(options)
  self:edit(file)
end

---@param options? babalint.Options
function Editor:setup(options)
  self:lua("require('babalint').setup(...)", vim.tbl_extend('keep', options or {}, { binary = self.binary }))
end

---@param file string Relative to the project.
---@param text string
function Editor:write(file, text)
  local path = self.project .. '/' .. file
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  vim.fn.writefile(vim.split(text, '\n'), path)
end

---@param file string
function Editor:edit(file)
  self:command('edit ' .. vim.fn.fnameescape(file))
end

---@param command string
function Editor:command(command)
  vim.rpcrequest(self.job, 'nvim_command', command)
end

---@param code string
function Editor:lua(code, ...)
  return vim.rpcrequest(self.job, 'nvim_exec_lua', code, { ... })
end

---@param keys string
function Editor:type(keys)
  vim.rpcrequest(self.job, 'nvim_input', keys)
end

--- The windows as drawn, without the command line.
---@return string
function Editor:screen()
  return self:lua([[
    vim.cmd('redraw')
    local rows = {}
    for row = 1, vim.o.lines - vim.o.cmdheight do
      local cells = {}
      for column = 1, vim.o.columns do
        cells[column] = vim.fn.screenstring(row, column)
      end
      rows[row] = vim.fn.trim(table.concat(cells), ' ', 2)
    end
    return table.concat(rows, '\n')
  ]])
end

---@return string
function Editor:messages()
  return self:lua("return vim.fn.execute('messages')")
end

---@param what string
---@param condition fun(): any
function Editor.wait(_, what, condition)
  local deadline = vim.uv.hrtime() + PATIENCE_MS * 1e6
  -- The condition makes requests, which must not run inside the event loop of `vim.wait`.
  while not condition() do
    assert(vim.uv.hrtime() < deadline, 'gave up waiting for ' .. what)
    vim.wait(10)
  end
end

--- Waits until a Lua expression has a value in the editor.
---@param expression string
function Editor:expect(expression, expected)
  self:wait(('%s to be %s'):format(expression, vim.inspect(expected)), function()
    return vim.deep_equal(self:lua('return ' .. expression), expected)
  end)
end

---@param text string
function Editor:sees(text)
  self:wait(('%q on the screen'):format(text), function()
    return self:screen():find(text, 1, true)
  end)
end

---@param text string
function Editor:stops_seeing(text)
  self:wait(('%q to leave the screen'):format(text), function()
    return not self:screen():find(text, 1, true)
  end)
end

---@param text string
function Editor:is_told(text)
  self:wait(('the message %q'):format(text), function()
    return self:messages():find(text, 1, true)
  end)
end

--- Waits until the server is attached and has answered all that it was asked. What is not on the
--- screen after this is not coming.
function Editor:settle()
  self:expect("#vim.lsp.get_clients({ name = 'babalint', bufnr = 0 })", 1)
  self:lua(
    [[
    local client = vim.lsp.get_clients({ name = 'babalint', bufnr = 0 })[1]
    assert(client:request_sync('babalint/board', { uri = vim.uri_from_bufnr(0) }, ..., 0))
  ]],
    PATIENCE_MS
  )
  self:expect("vim.tbl_count(vim.lsp.get_clients({ name = 'babalint', bufnr = 0 })[1].requests)", 0)
end

--- Waits until the cursor stands in a file, at the start of a text.
---@param file string
---@param text string
function Editor:is_at(file, text)
  local ahead = ("vim.fn.getline('.'):sub(vim.fn.col('.')):sub(1, %d)"):format(#text)
  self:expect(("{ vim.fn.expand('%%:t'), %s }"):format(ahead), { file, text })
end

--- Writes a level, opens its board and goes into it. The cursor is on the first tile.
---@param file string
---@param text string
function Editor:enter_board(file, text)
  self:write(file, text)
  self:start(file)
  self:type(':Babalint board<CR><C-w>w')
  self:sees('q close')
  self:expect('vim.bo.filetype', 'babalint-board')
end

--- Waits until the buffer of a native level holds these rows, in the notation of `fixtures.level`.
---@param file string
---@param rows string[]
function Editor:has_level(file, rows)
  self:wait('the level ' .. table.concat(rows, ' / '), function()
    local text = self:lua('return table.concat(vim.fn.getbufline(..., 1, "$"), "\\n")', file)
    local is_json, level = pcall(vim.json.decode, text)
    return is_json and vim.deep_equal(require('fixtures').rows(level), rows)
  end)
end

--- Waits until a file on the disk has a text in it.
---@param file string
---@param text string
function Editor:has_saved(file, text)
  self:wait(('%q in %s'):format(text, file), function()
    return self:read(file):find(text, 1, true)
  end)
end

---@param file string
---@return string
function Editor:read(file)
  local path = self.project .. '/' .. file
  return vim.uv.fs_stat(path) and table.concat(vim.fn.readfile(path), '\n') or ''
end

--- Makes `vim.ui.select` take the first item whose text has `text` in it.
---@param text string
function Editor:will_pick(text)
  self:lua(
    [[
    local text = ...
    vim.ui.select = function(items, options, choose)
      choose(vim.iter(items):find(function(item) return options.format_item(item):find(text, 1, true) end))
    end
  ]],
    text
  )
end

function Editor:is_running()
  return self.job ~= nil and vim.fn.jobwait({ self.job }, 0)[1] == -1
end

function Editor:assert_no_lua_error()
  if self:is_running() then
    assert(not self:messages():find('stack traceback', 1, true), 'the editor reported an error')
  end
end

--- What a failed test left behind.
---@return string
function Editor:describe()
  local _, description = pcall(function()
    return self:screen():gsub('\n~%f[\n]', '') .. '\n' .. self:messages()
  end)
  return description
end

function Editor:dispose()
  if self.job then
    self.watchdog:close()
    vim.fn.jobstop(self.job)
    vim.fn.jobwait({ self.job }, PATIENCE_MS)
  end
  vim.fn.delete(self.home, 'rf')
end

return Editor
