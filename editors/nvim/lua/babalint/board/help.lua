-- `g?`: the board's keys, in a floating window.

local api = vim.api

local M = {}

local SECTIONS = {
  { modes = 'nx', title = 'On a tile or, after v, on a block' },
  { modes = 'n', title = 'On a tile' },
  { modes = 'x', title = 'On a block' },
}

---@param keys babalint.Key[]
---@return string[]
local function rows(keys)
  local lines, titled = {}, 0
  for _, section in ipairs(SECTIONS) do
    local start = #lines
    for _, key in ipairs(keys) do
      if key[1] == section.modes then
        local spelling = key[2]:gsub(' <Left> <Down> <Up> <Right>', ', arrows')
        table.insert(lines, (' %-18s %s '):format(spelling, key[3]))
      end
    end
    if #lines > start then
      table.insert(lines, start + 1, section.title)
      titled = titled + 1
    end
  end
  return vim.list_slice(lines, titled == 1 and 2 or 1)
end

---@param keys babalint.Key[]
function M.show(keys)
  local lines, buf = rows(keys), api.nvim_create_buf(false, true)
  api.nvim_buf_set_lines(buf, 0, -1, false, lines)
  vim.bo[buf].modifiable, vim.bo[buf].bufhidden = false, 'wipe'
  local width =
    math.min(math.max(48, unpack(vim.tbl_map(api.nvim_strwidth, lines))), math.max(vim.o.columns - 2, 1))
  local height = math.min(#lines, math.max(vim.o.lines - vim.o.cmdheight - 3, 1))
  local win = api.nvim_open_win(buf, true, {
    relative = 'editor',
    row = math.floor((vim.o.lines - vim.o.cmdheight - height - 2) / 2),
    col = math.floor((vim.o.columns - width - 2) / 2),
    width = width,
    height = height,
    style = 'minimal',
    border = 'rounded',
    title = ' Keys of the board ',
    footer = (height < #lines and ' j scrolls,' or '') .. ' q closes, :help babalint-board ',
  })
  vim.fn.matchadd('BabalintTitle', [[^\S.*]])
  vim.fn.matchadd('BabalintFocus', [[^ .\{18}]])
  local function close()
    if api.nvim_win_is_valid(win) then
      api.nvim_win_close(win, true)
    end
  end
  for _, key in ipairs({ 'q', '<Esc>', 'g?' }) do
    vim.keymap.set('n', key, close, { buffer = buf, nowait = true, desc = 'Close the list of keys' })
  end
  api.nvim_create_autocmd('WinLeave', { buffer = buf, once = true, callback = vim.schedule_wrap(close) })
end

return M
