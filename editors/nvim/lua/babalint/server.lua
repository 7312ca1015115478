-- Talks to the language server, and says plainly when there is none.

local M = {}

M.NO_LEVEL = 'this buffer is not a level'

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
end

--- For a command that the user gave: waits for a server that is starting, and explains a refusal.
---@param buf integer
---@return vim.lsp.Client?
function M.require_client(buf)
  local reason = M.missing_binary() or (vim.bo[buf].filetype ~= 'json' and M.NO_LEVEL)
  if not reason and vim.api.nvim_buf_get_name(buf) == '' then
    reason = 'give this buffer a file name first'
  end
  if not reason then
    vim.wait(3000, function()
      return M.client(buf) ~= nil
    end, 10)
  end
  local client = M.client(buf)
  if not client then
    M.warn(reason or 'the server is not running; see :checkhealth babalint')
  end
  return client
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
function M.request(client, buf, method, params, on_reply)
  client:request(method, params, function(err, result)
    on_reply(without_nulls(err), without_nulls(result))
  end, buf)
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
