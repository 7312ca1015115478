//! The words that the engine knows by name. A lexicon says which of its words stand for them.

macro_rules! known_words {
    ($($variant:ident $name:literal)*) => {
        /// A word with a meaning of its own. Ordinary nouns and letters have none.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Known {
            $($variant),*
        }

        impl Known {
            pub const EVERY: &[Known] = &[$(Known::$variant),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Known::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

known_words! {
    Nothing "nothing"  Unknown "unknown"  And "AND"  Not "NOT"

    Text "TEXT"  Empty "EMPTY"  Level "LEVEL"  All "ALL"  Cursor "CURSOR"  Image "IMAGE"
    Group "GROUP"  Group2 "GROUP2"  Group3 "GROUP3"  OtherGroup "GROUP…"

    Is "IS"  Has "HAS"  Make "MAKE"  Write "WRITE"  Mimic "MIMIC"  Eat "EAT"  Fear "FEAR"  Follow "FOLLOW"

    Lonely "LONELY"  Idle "IDLE"  Powered "POWERED"  Powered2 "POWERED2"  Powered3 "POWERED3"
    On "ON"  Near "NEAR"  Facing "FACING"  NextTo "NEXTTO"  Above "ABOVE"  Below "BELOW"
    BesideLeft "BESIDELEFT"  BesideRight "BESIDERIGHT"  Seeing "SEEING"  Without "WITHOUT"  Feeling "FEELING"

    You "YOU"  You2 "YOU2"  ThreeD "3D"  Win "WIN"  End "END"  Done "DONE"  Bonus "BONUS"
    Stop "STOP"  Push "PUSH"  Pull "PULL"  Swap "SWAP"  Float "FLOAT"  Phantom "PHANTOM"
    Move "MOVE"  Auto "AUTO"  Shift "SHIFT"  Tele "TELE"  Reverse "REVERSE"  Sleep "SLEEP"  Still "STILL"
    Defeat "DEFEAT"  Sink "SINK"  Hot "HOT"  Melt "MELT"  Open "OPEN"  Shut "SHUT"  Weak "WEAK"
    Boom "BOOM"  Safe "SAFE"  More "MORE"  Word "WORD"  Hide "HIDE"  Broken "BROKEN"  Revert "REVERT"
    Power "POWER"  Power2 "POWER2"  Power3 "POWER3"  Turn "TURN"  Deturn "DETURN"
    Right "RIGHT"  Down "DOWN"  Left "LEFT"  Up "UP"
    FallRight "FALLRIGHT"  Fall "FALL"  FallLeft "FALLLEFT"  FallUp "FALLUP"
    NudgeRight "NUDGERIGHT"  NudgeDown "NUDGEDOWN"  NudgeLeft "NUDGELEFT"  NudgeUp "NUDGEUP"
    LockedRight "LOCKEDRIGHT"  LockedDown "LOCKEDDOWN"  LockedLeft "LOCKEDLEFT"  LockedUp "LOCKEDUP"
}

/// A set of known words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WordSet(u128);

const _: () = assert!(Known::EVERY.len() <= u128::BITS as usize);

impl WordSet {
    pub const fn of(words: &[Known]) -> Self {
        Self(0).and(words)
    }

    pub const fn with(self, other: WordSet) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn and(self, words: &[Known]) -> Self {
        let (mut set, mut index) = (self.0, 0);
        while index < words.len() {
            set |= 1 << words[index] as u32;
            index += 1;
        }
        Self(set)
    }

    #[inline(always)]
    pub fn has(self, word: Known) -> bool {
        self.0 >> word as u32 & 1 == 1
    }

    #[inline(always)]
    pub fn meets(self, other: WordSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_within(self, other: WordSet) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn add(&mut self, word: Known) {
        self.0 |= 1 << word as u32;
    }
}
