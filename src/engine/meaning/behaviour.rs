//! The one table of what known words do. Lints, hover, the search and its proofs all ask it.
//!
//! Each enum below is one column. The table is one exhaustive `match`, so a new word does not compile until
//! it has a row. Shortcuts and proofs trust the answers. When in doubt, give the last variant of a column:
//! it is safe, and only costs speed. The exception is `Support`, where `Unplayed` stops play.

use crate::engine::model::{Known, Lexicon, Role, WordId, WordSet};

/// What a word is for, in the terms that lints need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A property that puts its subject under the player's control.
    Controls,
    /// A property by which a level can end well.
    Ends,
    /// A verb that can bring its argument onto the board.
    Creates,
    /// A noun that stands for the members of a group.
    Groups,
    /// Any other noun that stands for something else than the objects of its name.
    Quantifies,
    Other,
}

/// When does a thing with this word affect a player who walks about?
#[derive(Clone, Copy)]
enum Trigger {
    Never,
    /// When they touch, and the player has the opposite word: HOT needs MELT.
    Pair,
    /// When they touch, and it destroys the player.
    Fatal,
    /// When they touch: on one tile and in one layer.
    Touch,
    /// When the player steps onto its tile, in any layer.
    Tile,
    /// As `Tile`, and also when it is moved onto the player's tile.
    Ahead,
    /// As `Tile`, and it keeps pressing on, so it moves as soon as the player is out of its way.
    Presses,
    /// As `Touch`, and what it carries keeps pressing on.
    Carries,
    Anywhere,
}

/// If the player has this word, can the search skip over its plain steps?
#[derive(Clone, Copy)]
enum OnPlayer {
    /// Yes, and things that press on pass through it.
    Unseen,
    /// Yes, unless something presses on.
    Seen,
    Barred,
}

/// Can a turn leave work for the next one, as a belt does when something is pushed onto it?
#[derive(Clone, Copy)]
enum Timing {
    Prompt,
    Late,
}

/// What does this word make of its subject during a level's first wait?
#[derive(Clone, Copy)]
pub enum FirstWait {
    Harmless,
    Player,
    /// A mover may push or pull it.
    Movable,
    /// A mover may turn about before it.
    Solid,
    /// Something happens to it, or to what shares its tile.
    Active,
    /// It takes one step the way that it faces.
    Moving,
    /// It moves what shares its tile.
    Shifting,
    /// It makes the steps of movers harder to foresee.
    Steering,
    Unsure,
}

/// Does the outcome of a turn depend on the way that something faces?
#[derive(Clone, Copy)]
enum Facings {
    Ignores,
    Reads,
}

/// Can a level with this word still end once its own WIN and END tiles are gone?
#[derive(Clone, Copy)]
enum Goals {
    /// No.
    Tiles,
    /// Yes: the word can make such a tile, or end the level in another way.
    Escapes,
}

/// Does play know what a rule with this word does?
#[derive(Clone, Copy)]
enum Support {
    Played,
    Unplayed,
}

/// Does `engine/reach` follow what a rule with this word does?
#[derive(Clone, Copy)]
enum Tracking {
    /// Yes, and it moves nothing unless the player steps.
    Tracked,
    /// Yes, and it can move things with no player.
    Motor,
    /// No. Where such a rule can form, anything may happen.
    Untracked,
}

type Behaviour = (Effect, Trigger, OnPlayer, Timing, FirstWait, Facings, Goals, Support, Tracking);

impl Known {
    /// The properties by which play counts a level as won.
    pub const GOALS: [Known; 2] = [Known::Win, Known::End];
    /// This and the next two have a word for each of `Direction::ALL`.
    pub const FACINGS: [Known; 4] = [Known::Right, Known::Down, Known::Left, Known::Up];
    pub const NUDGES: [Known; 4] = [Known::NudgeRight, Known::NudgeDown, Known::NudgeLeft, Known::NudgeUp];
    pub const FALLS: [Known; 4] = [Known::FallRight, Known::Fall, Known::FallLeft, Known::FallUp];

    /// As in a `RuleSet`, `Is` stands for the rules that change a thing, and `Not` for `X IS NOT Y`.
    #[rustfmt::skip]
    const fn behaviour(self) -> Behaviour {
        use {Effect::*, Facings::*, FirstWait::*, Goals::*, Known::*, OnPlayer::*, Support::*, Timing::*, Tracking::*, Trigger::*};
        match self {
            //                                    Effect      Trigger   OnPlayer Timing FirstWait Facings  Goals    Support   Tracking
            Nothing | Float | Hide            => (Other,      Never,    Unseen, Prompt, Harmless, Ignores, Tiles,   Played,   Tracked),
            Right | Down | Left | Up          => (Other,      Never,    Unseen, Prompt, Harmless, Ignores, Tiles,   Played,   Tracked),
            Not | Power | Power2 | Power3     => (Other,      Never,    Unseen, Prompt, Unsure,   Ignores, Tiles,   Played,   Tracked),
            Group | Group2 | Group3 | OtherGroup
                                              => (Groups,     Never,    Unseen, Prompt, Unsure,   Ignores, Tiles,   Played,   Tracked),
            Text | Empty | All                => (Quantifies, Anywhere, Barred, Late,   Unsure,   Ignores, Tiles,   Played,   Tracked),
            Level                             => (Quantifies, Anywhere, Barred, Late,   Unsure,   Ignores, Escapes, Played,   Tracked),
            Unknown | Cursor | Image          => (Other,      Anywhere, Barred, Late,   Unsure,   Ignores, Escapes, Unplayed, Untracked),
            Is                                => (Creates,    Tile,     Barred, Late,   Active,   Ignores, Tiles,   Played,   Tracked),
            Has                               => (Creates,    Never,    Unseen, Late,   Harmless, Ignores, Tiles,   Played,   Tracked),
            Make                              => (Creates,    Tile,     Barred, Late,   Unsure,   Ignores, Tiles,   Played,   Tracked),
            Write                             => (Other,      Tile,     Barred, Late,   Unsure,   Ignores, Escapes, Played,   Tracked),
            Revert                            => (Other,      Tile,     Barred, Late,   Unsure,   Ignores, Escapes, Played,   Untracked),
            Eat                               => (Other,      Ahead,    Barred, Late,   Unsure,   Ignores, Tiles,   Played,   Tracked),
            Fear                              => (Other,      Anywhere, Barred, Late,   Unsure,   Reads,   Tiles,   Played,   Motor),
            Follow                            => (Other,      Anywhere, Barred, Late,   Steering, Reads,   Tiles,   Played,   Tracked),
            Facing | Seeing                   => (Other,      Anywhere, Barred, Late,   Unsure,   Reads,   Tiles,   Played,   Tracked),
            And | Mimic | Lonely | Idle | Powered | Powered2 | Powered3 | On | Near | NextTo | Above | Below
            | BesideLeft | BesideRight | Without | Feeling
                                              => (Other,      Anywhere, Barred, Late,   Unsure,   Ignores, Tiles,   Played,   Tracked),
            You                               => (Controls,   Tile,     Unseen, Prompt, Player,   Ignores, Tiles,   Played,   Tracked),
            You2 | ThreeD                     => (Controls,   Anywhere, Barred, Late,   Unsure,   Ignores, Escapes, Unplayed, Untracked),
            Win | End                         => (Ends,       Touch,    Barred, Prompt, Active,   Ignores, Tiles,   Played,   Tracked),
            Done                              => (Ends,       Tile,     Barred, Late,   Unsure,   Ignores, Tiles,   Played,   Tracked),
            Bonus                             => (Other,      Touch,    Barred, Late,   Active,   Ignores, Tiles,   Played,   Tracked),
            Tele                              => (Other,      Touch,    Barred, Late,   Active,   Ignores, Tiles,   Played,   Motor),
            Stop                              => (Other,      Tile,     Seen,   Prompt, Solid,    Ignores, Tiles,   Played,   Tracked),
            Push | Pull                       => (Other,      Tile,     Seen,   Prompt, Movable,  Ignores, Tiles,   Played,   Tracked),
            Swap                              => (Other,      Ahead,    Barred, Prompt, Steering, Ignores, Tiles,   Played,   Tracked),
            Still                             => (Other,      Tile,     Barred, Prompt, Solid,    Ignores, Tiles,   Played,   Tracked),
            Sleep | Safe                      => (Other,      Tile,     Barred, Prompt, Harmless, Ignores, Tiles,   Played,   Tracked),
            LockedRight | LockedDown | LockedLeft | LockedUp
                                              => (Other,      Tile,     Barred, Prompt, Unsure,   Ignores, Tiles,   Played,   Tracked),
            Move | Auto                       => (Other,      Anywhere, Barred, Late,   Moving,   Reads,   Tiles,   Played,   Motor),
            NudgeRight | NudgeDown | NudgeLeft | NudgeUp
                                              => (Other,      Anywhere, Barred, Late,   Unsure,   Ignores, Tiles,   Played,   Motor),
            Shift                             => (Other,      Carries,  Barred, Late,   Shifting, Reads,   Tiles,   Played,   Motor),
            FallRight | Fall | FallLeft | FallUp
                                              => (Other,      Presses,  Barred, Late,   Unsure,   Ignores, Tiles,   Played,   Motor),
            Turn | Deturn                     => (Other,      Tile,     Barred, Late,   Harmless, Ignores, Tiles,   Played,   Tracked),
            Phantom | Reverse                 => (Other,      Tile,     Barred, Late,   Unsure,   Ignores, Tiles,   Played,   Untracked),
            Word                              => (Other,      Tile,     Barred, Late,   Unsure,   Ignores, Tiles,   Played,   Tracked),
            Defeat                            => (Other,      Fatal,    Barred, Prompt, Active,   Ignores, Tiles,   Played,   Tracked),
            Sink                              => (Other,      Fatal,    Seen,   Prompt, Active,   Ignores, Tiles,   Played,   Tracked),
            Hot | Melt                        => (Other,      Pair,     Unseen, Prompt, Active,   Ignores, Tiles,   Played,   Tracked),
            Open | Shut                       => (Other,      Pair,     Seen,   Prompt, Active,   Ignores, Tiles,   Played,   Tracked),
            Weak                              => (Other,      Touch,    Seen,   Prompt, Active,   Ignores, Tiles,   Played,   Tracked),
            Boom | Broken                     => (Other,      Anywhere, Barred, Late,   Unsure,   Ignores, Tiles,   Played,   Untracked),
            More                              => (Other,      Anywhere, Barred, Late,   Unsure,   Ignores, Escapes, Played,   Tracked),
        }
    }

    pub fn effect(self) -> Effect {
        self.behaviour().0
    }

    pub fn first_wait(self) -> FirstWait {
        self.behaviour().4
    }
}

/// The words that have one of these answers in a column of the table.
macro_rules! select {
    ($column:tt, $answers:pat) => {{
        let (mut set, mut index) = (WordSet::of(&[]), 0);
        while index < Known::EVERY.len() {
            if matches!(Known::EVERY[index].behaviour().$column, $answers) {
                set = set.and(&[Known::EVERY[index]]);
            }
            index += 1;
        }
        set
    }};
}

impl WordSet {
    pub const GOALS: Self = Self::of(&Known::GOALS);
    /// These do nothing to a player who walks by.
    pub const INERT: Self = select!(1, Trigger::Never);
    /// These act only on what has the opposite word.
    pub const PAIRED: Self = select!(1, Trigger::Pair);
    /// These destroy a player who touches them.
    pub const HAZARDS: Self = select!(1, Trigger::Fatal);
    /// These act only on what they touch.
    pub const BY_TOUCH: Self = select!(1, Trigger::Pair | Trigger::Fatal | Trigger::Touch | Trigger::Carries);
    /// These act on the tile ahead when they are moved.
    pub const ACTS_AHEAD: Self = select!(1, Trigger::Ahead);
    /// These may move something because the player is no longer in its way.
    pub const PRESSING: Self = select!(1, Trigger::Presses | Trigger::Carries);
    /// These may act because of where the player is, however far away.
    pub const WATCHFUL: Self = select!(1, Trigger::Anywhere);
    /// A player with no more than these is no obstacle to anything.
    pub const UNSEEN: Self = select!(2, OnPlayer::Unseen);
    /// A player with no more than these takes plain steps.
    pub const WALKER: Self = select!(2, OnPlayer::Unseen | OnPlayer::Seen);
    /// With no more than these, a turn finishes all that it starts.
    pub const PROMPT: Self = select!(3, Timing::Prompt);
    pub const READS_FACING: Self = select!(5, Facings::Reads);
    /// With one of these, a level may end after its own WIN and END tiles are gone.
    pub const OUTLASTS_GOALS: Self = select!(6, Goals::Escapes);
    pub const MOVES_THINGS: Self = select!(8, Tracking::Motor);
    pub const UNTRACKED: Self = select!(8, Tracking::Untracked);
    const PLAYED: Self = select!(7, Support::Played);
}

impl Lexicon {
    pub fn effect(&self, word: WordId) -> Effect {
        self.known(word).map_or(Effect::Other, Known::effect)
    }

    /// One word for each known word with this effect.
    pub fn words_with(&self, effect: Effect) -> impl Iterator<Item = WordId> {
        Known::EVERY
            .iter()
            .filter(move |known| known.effect() == effect)
            .filter_map(|&known| self.word_for(known))
    }

    /// Whether play knows what a rule with this word in it does.
    pub fn is_played(&self, word: WordId) -> bool {
        match self.known(word) {
            Some(known) => WordSet::PLAYED.has(known),
            None => matches!(self.role(word), Role::Noun | Role::Letter),
        }
    }

    /// Whether a noun names objects, unlike TEXT, EMPTY, LEVEL, ALL and the GROUP words.
    pub fn is_ordinary(&self, noun: WordId) -> bool {
        !matches!(self.effect(noun), Effect::Groups | Effect::Quantifies)
    }
}
