---@meta
-- The parts of the server's `babalint/…` replies that the board reads.

---@alias babalint.Cell [integer, integer]

---@class babalint.Stroke
---@field text string
---@field ink string
---@field cell? babalint.Cell

--- An object by its value, which outlives an edit.
---@class babalint.Thing
---@field kind string
---@field x integer
---@field y integer
---@field facing string

---@class babalint.Object: babalint.Thing
---@field id integer
---@field range? lsp.Range

---@class babalint.Picture
---@field lines babalint.Stroke[][]
---@field legend string Its entries are parted by three spaces.
---@field rules { text: string, cancelled: boolean, permanent: boolean, arrow?: string, range?: lsp.Range }[]

---@class babalint.Replay
---@field kind 'stored'|'broken'|'found'|'shortcut'|'way'
---@field title string
---@field moves string
---@field ending? string
---@field canAccept boolean Its way can be added to the level's `expect`.

---@class babalint.ReportLine
---@field text string
---@field replay? babalint.Replay
---@field cells babalint.Cell[]

---@class babalint.Review
---@field state 'running'|'done'
---@field seconds? integer The most that it takes, while it is running.
---@field sections? { heading: string, lines: babalint.ReportLine[] }[]
---@field spare? integer[] The ids of the objects to fade.

--- The reply to `babalint/hint` or `babalint/outlook`. It holds only on a board with the same `puzzle`.
---@class babalint.Advice
---@field puzzle string
---@field text string
---@field win? string The win that a hint leads along.
---@field moves? string No game that starts with these can be won.

--- The reply to `babalint/board`. A file with no board has only a `reason`.
---@class babalint.Board: babalint.Picture
---@field reason? string
---@field starter? { text: string, isAmongLevels: boolean } For an empty file.
---@field version? integer
---@field level integer
---@field levelCount integer
---@field title? string
---@field range? lsp.Range
---@field width integer
---@field height integer
---@field isYUp boolean
---@field whyReadOnly? string
---@field whyUnplayable? string
---@field damaged boolean
---@field objects babalint.Object[] Each tile's top one first.
---@field selected? integer
---@field canForm? { rules: string[], note?: string }
---@field findings { severity: string, code: string, message: string, range?: lsp.Range }[]
---@field verdict? { tone: 'good'|'bad'|'open', text: string, isSearching: boolean }
---@field replays babalint.Replay[]
---@field shortcuts babalint.ReportLine[]
---@field review? babalint.Review
---@field puzzle string Changes with any edit that matters to play.

--- The reply to `babalint/play`.
---@class babalint.Frame: babalint.Picture
---@field moves string
---@field outcome string
---@field isOver boolean
---@field caption string
---@field gained string[]
---@field lost string[]
---@field you babalint.Cell[]
---@field offer? string
---@field acceptable? string The moves whose way can be added to `expect`.
---@field replay? babalint.Replay The replay that was asked about, judged against the level as it is now.

--- Whole lines of a config, before and after a change. An empty `before` stands for the end of the file.
---@class babalint.Patch
---@field before string
---@field after string

--- `edits` make the change now. `patch` finds it again later, to undo or redo it among other edits.
---@class babalint.ConfigEdit
---@field uri string
---@field edits lsp.TextEdit[]
---@field patch babalint.Patch

--- The reply to `babalint/edit`.
---@class babalint.Edited
---@field edits lsp.TextEdit[]
---@field config? babalint.ConfigEdit
---@field selection babalint.Thing[]
---@field note? string
