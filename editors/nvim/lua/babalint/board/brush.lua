-- The ways to choose what is placed.

local gestures = require('babalint.board.gestures')
local server = require('babalint.server')

---@alias babalint.Chooser fun(view: babalint.View, cell: babalint.Cell, on_chosen: fun())

---@class babalint.Offer
---@field kind string
---@field label string
---@field detail string

local M = {}

--- What the prompt that is open completes.
---@type babalint.Offer[]
local offers = {}

---@param view babalint.View
---@param on_chosen fun()
---@return fun(brush?: string)
local function setter(view, on_chosen)
  return function(brush)
    if brush and vim.trim(brush) ~= '' and view:is_open() then
      view.brush = vim.trim(brush)
      view:draw()
      on_chosen()
    end
  end
end

--- Completes the last word of the prompt, in any letter case.
---@param typed string
---@return string[]
function M.complete(typed)
  local before, word = typed:match('^(.-)(%S*)$')
  return vim
    .iter(offers)
    :map(function(offer)
      local fits = vim.startswith(offer.label:lower(), word:lower())
        and (before == '' or offer.kind ~= offer.label)
      return fits and before .. offer.label or nil
    end)
    :totable()
end

--- Asks for a name or a sentence.
---@type babalint.Chooser
function M.type(view, cell, on_chosen)
  offers = view:ask('babalint/offers', { cell = cell })
  if offers then
    local completion = "customlist,v:lua.require'babalint.board.brush'.complete"
    vim.ui.input(
      { prompt = 'Place (wall, WIN, baba is you): ', completion = completion },
      setter(view, on_chosen)
    )
  end
end

--- Offers a list, with the words that would form a rule on the tile first.
---@type babalint.Chooser
function M.pick(view, cell, on_chosen)
  local listed = view:ask('babalint/offers', { cell = cell })
  local function describe(offer)
    return ('%-10s %s'):format(offer.label, offer.detail)
  end
  if listed then
    vim.ui.select(
      listed,
      { prompt = 'Place:', kind = 'babalint.brush', format_item = describe },
      function(offer)
        setter(view, on_chosen)(offer and offer.kind)
      end
    )
  end
end

--- Keeps the brush, and asks only if there is none yet.
---@type babalint.Chooser
function M.keep(view, cell, on_chosen)
  if view.brush then
    on_chosen()
  else
    M.type(view, cell, on_chosen)
  end
end

--- Takes the kind on top of the cursor's tile.
---@param view babalint.View
function M.take(view)
  local cell = view:cell()
  local top = cell and gestures.top_of(view, cell)
  if top then
    view.brush = top.kind
    view:draw()
  else
    server.tell('there is nothing here to take')
  end
end

return M
