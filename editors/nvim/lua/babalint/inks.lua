-- The highlight group for each ink of the server's picture.

local M = {}

local LINKS = {
  BabalintAxis = 'LineNr',
  BabalintEmpty = 'NonText',
  BabalintOutline = 'Delimiter',
  BabalintObject = '@variable',
  BabalintNoun = 'Function',
  BabalintProperty = 'String',
  BabalintOperator = 'Statement',
  BabalintLoose = 'Comment',
  BabalintLooseNoun = 'BabalintLoose',
  BabalintLooseProperty = 'BabalintLoose',
  BabalintLooseOperator = 'BabalintLoose',
  BabalintCancelled = 'DiagnosticDeprecated',
  BabalintGap = 'DiagnosticInfo',
  BabalintInfo = 'DiagnosticInfo',
  BabalintWarning = 'DiagnosticWarn',
  BabalintError = 'DiagnosticError',
  BabalintFocus = 'Special',
  BabalintSelected = 'Visual',
  BabalintReach = 'ColorColumn',
  BabalintSpare = 'NonText',
  BabalintYou = 'Search',
  BabalintGood = 'DiagnosticOk',
  BabalintTitle = 'Title',
  BabalintNote = 'Comment',
}

function M.define()
  for group, link in pairs(LINKS) do
    vim.api.nvim_set_hl(0, group, { link = link, default = true })
  end
end

--- `looseNoun` gives `BabalintLooseNoun`. Plain ink has no group.
---@param ink string
---@return string?
function M.group(ink)
  local group = 'Babalint' .. ink:gsub('^%l', string.upper)
  return LINKS[group] and group
end

return M
