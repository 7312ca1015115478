-- Connects the buffers that `lsp/babalint.lua` cannot tell by their names: the files that a config
-- maps, whatever their ending, and the game's binary levels.

local api = vim.api
local server = require('babalint.server')

local M = {}

local CONFIG_FILE = 'babalint.toml'
local STARTUP_MS = 5000

---@param buf integer
---@return string? path
local function file_of(buf)
  local path = api.nvim_buf_is_loaded(buf) and vim.bo[buf].buftype == '' and api.nvim_buf_get_name(buf)
  return path and path ~= '' and not path:find('^%a[%w+.-]+://') and path or nil
end

--- Lex's sources end in `.l` too, so the first bytes decide.
---@param buf integer
---@return boolean
function M.is_binary_level(buf)
  local path = file_of(buf)
  return path ~= nil
    and vim.endswith(path:lower(), '.l')
    and vim.startswith(api.nvim_buf_get_lines(buf, 0, 1, false)[1], 'ACHTUNG!')
end

--- Only a config can map a file, so no server is started or asked where there is none.
---@param buf integer
local function may_be_mapped(buf)
  local path = file_of(buf)
  return path ~= nil
    and not vim.lsp.config.babalint.is_own(buf, path)
    and not M.is_binary_level(buf)
    and vim.fs.root(path, CONFIG_FILE) ~= nil
end

--- Finds or starts the server of a buffer's project, and does not attach it.
---@param buf integer
---@param on_ready fun(client: vim.lsp.Client)
local function with_server(buf, on_ready)
  if server.missing_binary() or vim.lsp.is_enabled and not vim.lsp.is_enabled('babalint') then
    return
  end
  local config = vim.deepcopy(vim.lsp.config.babalint)
  if type(config.root_dir) ~= 'string' then
    config.root_dir = config.project_root(api.nvim_buf_get_name(buf))
  end
  local id = vim.lsp.start(config, { bufnr = buf, attach = false, reuse_client = config.reuse_client })
  local function poll()
    local client = id and vim.lsp.get_client_by_id(id)
    if not client or client:is_stopped() or not api.nvim_buf_is_loaded(buf) then
      return
    elseif client.initialized then
      on_ready(client)
    else
      vim.defer_fn(poll, 10)
    end
  end
  poll()
end

--- Attaches or detaches a buffer, as the server says.
---@param buf integer
---@param on_done? fun()
local function review(buf, on_done)
  vim.b[buf].babalint_is_reviewed = true
  with_server(buf, function(client)
    server.request(client, buf, 'babalint/reads', { uri = vim.uri_from_bufnr(buf) }, function(err, is_read)
      if not err and api.nvim_buf_is_loaded(buf) and is_read ~= vim.lsp.buf_is_attached(buf, client.id) then
        (is_read and vim.lsp.buf_attach_client or vim.lsp.buf_detach_client)(buf, client.id)
      end
      if on_done then
        on_done()
      end
    end)
  end)
end

---@param buf integer
local function consider(buf)
  local path = file_of(buf)
  if not path then
    return
  elseif M.is_binary_level(buf) then
    with_server(buf, function(client)
      server.read_by(buf, client)
    end)
  elseif vim.lsp.config.babalint.is_own(buf, path) then
    return
  elseif may_be_mapped(buf) or server.client(buf) then
    review(buf)
  end
end

function M.review_all()
  for _, buf in ipairs(api.nvim_list_bufs()) do
    consider(buf)
  end
end

---@param group integer
function M.listen(group)
  api.nvim_create_autocmd({ 'BufReadPost', 'BufNewFile', 'BufFilePost' }, {
    group = group,
    -- The buffer's filetype is known only afterwards.
    callback = vim.schedule_wrap(function(args)
      consider(args.buf)
    end),
  })
  -- While no server runs, nothing reports a config that another program writes.
  api.nvim_create_autocmd({ 'BufEnter', 'FocusGained', 'ShellCmdPost', 'CursorHold' }, {
    group = group,
    callback = vim.schedule_wrap(function(args)
      if api.nvim_buf_is_loaded(args.buf) and not vim.b[args.buf].babalint_is_reviewed then
        consider(args.buf)
      end
    end),
  })
  api.nvim_create_autocmd('BufWritePost', { group = group, pattern = CONFIG_FILE, callback = M.review_all })
end

--- For a command that the user gave: waits for a server that is starting, and explains a refusal.
---@param buf integer
---@return vim.lsp.Client?
function M.require_client(buf)
  local path, reason = file_of(buf), server.missing_binary()
  if server.client(buf) then
    return server.client(buf)
  elseif reason then
    return server.warn(reason)
  elseif not path then
    return server.warn(
      vim.bo[buf].filetype == 'json' and 'give this buffer a file name first' or server.NO_LEVEL
    )
  elseif may_be_mapped(buf) then
    review(buf, function()
      reason = server.NO_LEVEL
    end)
  elseif M.is_binary_level(buf) then
    consider(buf)
  elseif not vim.lsp.config.babalint.is_own(buf, path) then
    return server.warn(server.NO_LEVEL)
  end
  vim.wait(STARTUP_MS, function()
    return reason ~= nil or server.client(buf) ~= nil
  end, 10)
  return server.client(buf) or server.warn(reason or server.NOT_RUNNING)
end

return M
