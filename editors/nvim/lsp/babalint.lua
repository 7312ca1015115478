-- A plain `vim.lsp` config. It needs nothing else from the plug-in, so it can be copied alone.

local CONFIG_FILE = 'babalint.toml'

--- The server scans and watches its root, so that is a project or nothing, and never the home
--- folder. The repository wins over a config inside it, or two servers would report on one file.
---@param path string
---@return string?
local function project_root(path)
  local home = vim.uv.os_homedir() or ''
  home = vim.fs.normalize(vim.uv.fs_realpath(home) or home)
  local outermost_config
  for folder in vim.fs.parents(vim.fs.normalize(path)) do
    if vim.fs.normalize(vim.uv.fs_realpath(folder) or folder) == home then
      break
    elseif vim.uv.fs_stat(vim.fs.joinpath(folder, '.git')) then
      return folder
    elseif vim.uv.fs_stat(vim.fs.joinpath(folder, CONFIG_FILE)) then
      outermost_config = folder
    end
  end
  return outermost_config
end

--- There is no list of `filetypes` unless the user gives one: a config can map files of any type,
--- and Neovim would detach those.
---@param buf integer
---@param path string
local function is_own(buf, path)
  local filetype = vim.bo[buf].filetype
  return vim.fs.basename(path) == CONFIG_FILE
    or vim.endswith(path:lower(), '.baba')
    or filetype ~= 'toml' and vim.list_contains(vim.lsp.config.babalint.filetypes or { 'json' }, filetype)
end

---@type vim.lsp.Config
return {
  cmd = { 'babalint', 'lsp' },
  init_options = { hintLineWidth = 120 },
  -- For the rest of the plug-in, which starts the server for other files too.
  project_root = project_root,
  is_own = is_own,
  root_dir = function(buf, start)
    local path = vim.api.nvim_buf_get_name(buf)
    if path ~= '' and is_own(buf, path) then
      start(project_root(path))
    end
  end,
}
