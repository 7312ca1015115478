-- `:checkhealth babalint`.

local server = require('babalint.server')

local M = {}

---@param binary string
local function check_binary(binary)
  if vim.fn.executable(binary) == 0 then
    vim.health.error(('Cannot run `%s`'):format(binary), {
      'Build it with `cargo install --path .` in a checkout of babalint, and put it on PATH.',
      "Or say where it is: `require('babalint').setup({ binary = '/path/to/babalint' })`.",
    })
    return
  end
  local path = vim.fn.exepath(binary)
  local has_run, result = pcall(function()
    return vim.system({ path, '--version' }, { text = true }):wait(10000)
  end)
  if has_run and result.code == 0 and vim.startswith(result.stdout, 'babalint ') then
    vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), path))
  else
    vim.health.error(('%s does not answer `--version` as babalint does'):format(path))
  end
end

local function list_servers()
  local clients = vim.lsp.get_clients({ name = 'babalint' })
  if #clients == 0 then
    vim.health.info('No server is running. One starts with the first file that may be a level.')
  end
  for _, client in ipairs(clients) do
    vim.health.ok('A server is running for ' .. (client.root_dir or 'files outside a project'))
  end
end

function M.check()
  vim.health.start('babalint')
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('Neovim 0.11 or later is needed')
    return
  end
  if require('babalint').options then
    vim.health.ok('The plug-in is set up')
  else
    vim.health.warn('The plug-in is not set up', "Call `require('babalint').setup()` in your config.")
  end
  local binary = server.binary()
  if binary then
    check_binary(binary)
  end
  list_servers()
end

return M
