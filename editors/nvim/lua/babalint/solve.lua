-- The long search that a lens, an action or `:Babalint solve` asks for.

local edits = require('babalint.edits')
local server = require('babalint.server')

local M = {}

--- A search that ends sooner needs no word that it has begun.
local QUIET_MS = 500

--- A win is stored by the same edit as one that is played. The server reports any other result.
---@param buf integer
---@param level integer
function M.run(buf, level)
  local is_done = not server.client(buf)
  server.execute(buf, 'babalint.solve', level, function(win)
    is_done = true
    if win and vim.api.nvim_buf_is_loaded(buf) then
      edits.make(buf, win.level, { type = 'store', moves = win.moves })
    end
  end)
  vim.defer_fn(function()
    if not is_done then
      server.tell('searching; :Babalint stop or an edit to the level stops that')
    end
  end, QUIET_MS)
end

return M
