-- Talks to the language server, and says plainly when there is none.

local M = {}

M.NO_LEVEL = 'this buffer is not a level'
M.NOT_RUNNING = 'the server is not running; see :checkhealth babalint'

--- How long a key waits for its answer. CTRL-C ends the wait sooner.
local PATIENCE_MS = 30000

--- The servers that answer for buffers which they are not attached to, by buffer.
---@type table<integer, integer>
local readers = {}

---@param message string
function M.tell(message)
  vim.notify('babalint: ' .. message)
end

---@param message string
function M.warn(message)
  vim.notify('babalint: ' .. message, vim.log.levels.WARN)
end

--- Nil when the user starts the server from a function of their own.
---@return string?
function M.binary()
  local cmd = vim.lsp.config.babalint.cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

---@return string? message
function M.missing_binary()
  local binary = M.binary()
  if binary and vim.fn.executable(binary) == 0 then
    return ('cannot run `%s`; see :help babalint-install'):format(binary)
  end
end

---@param buf integer
---@return vim.lsp.Client?
function M.client(buf)
  return vim.lsp.get_clients({ name = 'babalint', bufnr = buf })[1]
    or readers[buf] and vim.lsp.get_clients({ id = readers[buf] })[1]
end

--- Lets a server answer for a buffer whose file it reads from the disk.
---@param buf integer
---@param client vim.lsp.Client
function M.read_by(buf, client)
  readers[buf] = client.id
end

--- Neovim 0.11 reads a null field as nil, and 0.12 as `vim.NIL`, which counts as true.
local function without_nulls(value)
  if type(value) == 'table' then
    for key, field in pairs(value) do
      value[key] = without_nulls(field)
    end
  elseif value == vim.NIL then
    return nil
  end
  return value
end

---@param client vim.lsp.Client
---@param buf integer Its pending edits are sent first.
---@param method string
---@param params table
---@param on_reply fun(err?: lsp.ResponseError, result: any)
---@return integer? id
function M.request(client, buf, method, params, on_reply)
  local _, id = client:request(method, params, function(err, result)
    on_reply(without_nulls(err), without_nulls(result))
  end, buf)
  return id
end

--- Runs one of the server's commands, and does not wait. A refusal is shown.
---@param buf integer
---@param command string
---@param level? integer
---@param on_end? fun(result: any)
function M.execute(buf, command, level, on_end)
  local client = M.client(buf)
  if not client then
    return M.warn(M.NOT_RUNNING)
  end
  local params = { command = command, arguments = { vim.uri_from_bufnr(buf), level } }
  M.request(client, buf, 'workspace/executeCommand', params, function(err, result)
    if err then
      M.warn(err.message)
    end
    if on_end then
      on_end(result)
    end
  end)
end

--- Asks and waits, so that keys typed ahead, counts and macros act in order. A refusal is shown.
---@param buf integer
---@param method string
---@param params table
---@return any result Nil if there is none.
function M.await(buf, method, params)
  local client = M.client(buf)
  if not client then
    return M.warn(M.NOT_RUNNING)
  end
  local reply = without_nulls(client:request_sync(method, params, PATIENCE_MS, buf))
  if not reply or reply.err then
    return M.warn(reply and reply.err.message or 'the server has not answered')
  end
  return reply.result
end

--- Makes a function that asks the server about a buffer, with one request on its way at a time.
--- Calls made meanwhile become one more request, so replies are in order and never pile up.
---@param method string
---@param params fun(buf: integer, client: vim.lsp.Client): table
---@param on_reply fun(buf: integer, result: any, client: vim.lsp.Client)
---@return fun(buf: integer)
function M.asker(method, params, on_reply)
  ---@type table<string, 'asking'|'outdated'>
  local states = {}
  local function ask(buf)
    local client = vim.api.nvim_buf_is_loaded(buf) and M.client(buf)
    if not client then
      return
    end
    local key = client.id .. ':' .. buf
    if states[key] then
      states[key] = 'outdated'
      return
    end
    states[key] = 'asking'
    M.request(client, buf, method, params(buf, client), function(err, result)
      local is_outdated = states[key] == 'outdated'
      states[key] = nil
      if not err and vim.api.nvim_buf_is_loaded(buf) then
        on_reply(buf, result, client)
      end
      if is_outdated then
        ask(buf)
      end
    end)
  end
  return ask
end

return M
