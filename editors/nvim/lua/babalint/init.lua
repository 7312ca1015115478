-- Sets the plug-in up: starts the server and connects its news to what is on screen.

local M = {}

---@class babalint.Options
---@field binary? string The path of the babalint binary. By default it is looked up on PATH.
---@field hints? boolean Turn inlay hints on in levels. Default: true.
---@field hint_line_width? integer The characters that the hints of one line may take. Default: 120.
---@field virtual_text? boolean Show babalint's diagnostics beside the text. Default: true.

local OPTION_TYPES =
  { binary = 'string', hints = 'boolean', hint_line_width = 'number', virtual_text = 'boolean' }

--- The options of the last `setup`, or nil before the first.
---@type babalint.Options?
M.options = nil

---@param options table
---@return string? problem
local function check_options(options)
  for name, value in vim.spairs(options) do
    if not OPTION_TYPES[name] then
      local known = vim.tbl_keys(OPTION_TYPES)
      table.sort(known)
      return ('there is no option `%s`; the options are %s'):format(name, table.concat(known, ', '))
    elseif type(value) ~= OPTION_TYPES[name] then
      return ('the option `%s` must be a %s'):format(name, OPTION_TYPES[name])
    end
  end
end

--- A bare name is left for PATH. A path is made absolute, so that it survives `:cd`.
---@param binary string
local function resolve(binary)
  return binary:find('[/\\]') and vim.fn.fnamemodify(binary, ':p') or binary
end

--- Leaves the display alone for a user who already has diagnostics beside or below the text.
---@param client vim.lsp.Client
local function show_diagnostics(client)
  local global = vim.diagnostic.config() or {}
  if M.options.virtual_text and not global.virtual_text and not global.virtual_lines then
    -- What a review finds spare is only faded, and hides no finding.
    local virtual_text = { severity = { min = vim.diagnostic.severity.INFO } }
    vim.diagnostic.config({ virtual_text = virtual_text }, vim.lsp.diagnostic.get_namespace(client.id))
  end
end

--- The server may have something new to say about this buffer.
---@param buf integer
local function on_change(buf)
  if M.options.hints then
    require('babalint.hints').update(buf)
  end
  require('babalint.starter').update(buf)
  require('babalint.board').update(buf)
end

--- The settings are new, or a rule has gained or lost its mark as permanent.
---@type lsp.Handler
local function on_new_hints(_, _, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  for buf in pairs(client and client.attached_buffers or {}) do
    require('babalint.hints').reload(buf)
  end
  return vim.NIL
end

--- A config or a word list has changed, and with it what every buffer means.
---@type lsp.Handler
local function on_new_settings(_, _, context)
  local client = vim.lsp.get_client_by_id(context.client_id)
  if not client then
    return
  end
  require('babalint.config_changes').close_deleted(client)
  for buf in pairs(client.attached_buffers) do
    on_change(buf)
  end
  require('babalint.attach').review_all()
  require('babalint.board').refresh()
end

---@param options babalint.Options
local function configure_server(options)
  vim.lsp.config('babalint', {
    cmd = options.binary and { resolve(options.binary), 'lsp' },
    init_options = {
      hintLineWidth = options.hint_line_width and math.floor(options.hint_line_width),
      clientCommands = { 'babalint.openBoard', 'babalint.review', 'babalint.save', 'babalint.solve' },
    },
    handlers = {
      ['workspace/inlayHint/refresh'] = on_new_hints,
      ['babalint/settingsChanged'] = on_new_settings,
      ['babalint/verdict'] = function()
        require('babalint.board').refresh()
      end,
    },
    commands = {
      ['babalint.openBoard'] = function(command)
        local uri, position, picks = unpack(command.arguments)
        require('babalint.board').open_at(vim.uri_to_bufnr(uri), position, picks)
      end,
      ['babalint.solve'] = function(command)
        local uri, level = unpack(command.arguments)
        require('babalint.solve').run(vim.uri_to_bufnr(uri), level)
      end,
      ['babalint.review'] = function(command)
        local uri, level = unpack(command.arguments)
        require('babalint.board').review(vim.uri_to_bufnr(uri), level)
      end,
      ['babalint.save'] = function(command)
        require('babalint.config_changes').save_settings(vim.uri_to_bufnr(command.arguments[1]))
      end,
    },
  })
end

local function listen()
  local server = require('babalint.server')
  local group = vim.api.nvim_create_augroup('babalint', {})
  ---@param event string
  ---@param callback fun(event: vim.api.keyset.create_autocmd.callback_args, client: vim.lsp.Client)
  local function on_own(event, callback)
    vim.api.nvim_create_autocmd(event, {
      group = group,
      callback = function(args)
        local client = vim.lsp.get_client_by_id(args.data.client_id)
        if client and client.name == 'babalint' then
          callback(args, client)
        end
      end,
    })
  end

  on_own('LspAttach', function(args, client)
    show_diagnostics(client)
    -- Until 0.12, CTRL-X CTRL-O would insert a snippet's label in place of the snippet.
    if vim.fn.has('nvim-0.12') == 0 then
      vim.lsp.completion.enable(true, client.id, args.buf)
    end
    on_change(args.buf)
  end)
  on_own('LspDetach', function(args)
    require('babalint.hints').forget(args.buf)
  end)
  on_own('LspNotify', function(args)
    if args.data.method == 'textDocument/didChange' or args.data.method == 'textDocument/didOpen' then
      -- `args.buf` is the current buffer, which need not be the one that changed. Neovim renews the
      -- hints of that one only, so it misses the board's edits.
      local buf = vim.uri_to_bufnr(args.data.params.textDocument.uri)
      if buf ~= args.buf then
        require('babalint.hints').reload(buf)
      end
      on_change(buf)
    end
  end)
  vim.api.nvim_create_autocmd('FileType', {
    group = group,
    pattern = { 'json', 'baba' },
    once = true,
    callback = vim.schedule_wrap(function()
      if server.missing_binary() then
        server.warn(server.missing_binary())
      end
    end),
  })
  require('babalint.attach').listen(group)
  require('babalint.renames').listen(group)
  vim.api.nvim_create_autocmd('BufEnter', {
    group = group,
    pattern = '*.[lL]',
    callback = function(args)
      require('babalint.board').greet(args.buf)
    end,
  })
  vim.api.nvim_create_autocmd('ColorScheme', { group = group, callback = require('babalint.inks').define })
end

---@param options? babalint.Options
function M.setup(options)
  local problem = vim.fn.has('nvim-0.11') == 0 and 'Neovim 0.11 or later is needed'
    or check_options(options or {})
  if problem then
    vim.notify('babalint: ' .. problem, vim.log.levels.ERROR)
    return
  end
  M.options = vim.tbl_extend('force', { hints = true, virtual_text = true }, options or {})
  require('babalint.inks').define()
  require('babalint.command').create()
  configure_server(M.options)
  vim.filetype.add({ extension = { baba = 'baba' } })
  listen()
  vim.lsp.enable('babalint')
  require('babalint.attach').review_all()
end

return M
