//! The sizes past which input gets `limit-exceeded` instead of an answer.

pub const FILE_BYTES: usize = 64 << 20;
pub const JSON_DEPTH: usize = 128;
pub const BOARD_SIDE: i64 = 1_000_000;
pub const RULES: usize = 100_000;
/// Bounds memory on a file that is nothing but faults.
pub const FAULTS: usize = 500_000;
pub const MARKS: usize = 500_000;
/// Findings of the lints proper, in one file. Each takes about a kilobyte.
pub const FINDINGS: usize = 250_000;
/// How many of a file's findings an editor and the human format show.
pub const SHOWN_FINDINGS: usize = 500;
/// Only a Keke set or a game file can pack more objects or levels than these into 64 MiB.
pub const OBJECTS: usize = 4_000_000;
/// In all the solutions of a file, where `w99999` is six bytes.
pub const STORED_MOVES: usize = 50_000_000;
/// In one list of an `expect`. Each takes a search, and may get a shortcut printed.
pub const EXPECTED_RULES: usize = 100;
/// The solutions of one level, and the tables in its `expect`.
pub const ALTERNATIVES: usize = 20;
/// The levels of an exported page, compressed. With the page itself, that is under 3 MB.
pub const PACK_BYTES: usize = 500_000;
pub const LEVELS: usize = 100_000;
