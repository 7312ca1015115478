//! Writes a board as the game's pair of files, and reads them back to be sure of them.

use std::ops::RangeInclusive;

use indexmap::IndexSet;

use super::cast::{Cast, Member, Need};
use super::metadata::Metadata;
use super::slots::SLOTS;
use super::{assignment, layers, read_level};
use crate::engine::{Board, Cell, Direction, ObjectId, Role, Rulebook};
use crate::format::{Notes, ParsedLevel};
use crate::text::{escape, phrase};

const LAYERS: usize = 3;
const PALETTE: usize = 150;
/// The longest side that any editor of the game writes.
const MAX_SIDE: i64 = 88;
const USUAL_WIDTHS: RangeInclusive<i64> = 3..=33;
const USUAL_HEIGHTS: RangeInclusive<i64> = 3..=18;

/// A plain puzzle, as the game's editor starts one.
const GENERAL: &str = "subtitle= customparent= palette=default.png paletteroot=1 leveltype=0 levels=0 paths=0 \
    specials=0 unlockcount=0 selectorX=-1 selectorY=-1 music=baba localmusic=0 particles=";

pub struct GamePair {
    /// The content of `NAME.l`.
    pub board: Vec<u8>,
    /// The content of `NAME.ld`.
    pub metadata: String,
    /// Each word that was written as the game's word for it, with that word.
    pub renamed: Vec<(String, String)>,
    /// What the files lack of the level, each as a clause.
    pub losses: Vec<String>,
}

/// The files, and the level that they hold. An error names what the game cannot hold.
pub fn pair(book: &Rulebook, notes: &Notes, title: &str) -> Result<(GamePair, ParsedLevel), String> {
    let board = &book.board;
    let stacks = stacks(board, notes)?;
    let kinds: IndexSet<&str> = stacks.iter().flatten().map(|&object| board.kind(object)).collect();
    let too_many = || {
        format!("it has {} kinds of object and word, and the game has room for about {PALETTE}", kinds.len())
    };
    if kinds.len() > SLOTS.len() {
        return Err(too_many());
    }
    let cast = Cast::new(book, &Vec::from_iter(kinds.iter().copied()))?;
    let members = Vec::from_iter(cast.members.values());
    let numbers = assignment::assign(&members);
    let member_of = |object: ObjectId| cast.by_kind[board.kind(object)];
    let thing = |&object: &ObjectId| Some((SLOTS[numbers[member_of(object)]?].tile, board.facing(object)));
    let things: Option<Vec<Vec<(u16, Direction)>>> =
        stacks.iter().map(|stack| stack.iter().map(thing).collect()).collect();
    let bytes = layers::write(board.width as usize, &things.ok_or_else(too_many)?);

    let assigned = numbers.iter().zip(&members).filter_map(|(&number, &member)| Some((number?, member)));
    let title = title.replace(char::is_control, " ");
    let lines = [
        vec!["[general]".to_owned(), format!("name={}", title.trim())],
        GENERAL.split(' ').map(str::to_owned).collect(),
        vec![String::new(), "[tiles]".to_owned()],
        assignment::tiles(assigned.collect()),
    ];
    let metadata = lines.concat().join("\n") + "\n";

    let read = read_level(&bytes, &Metadata::parse(&metadata), &|_| true).map_err(|fault| fault.message)?;
    let level = read.levels.into_iter().next().unwrap_or_default();
    for (&object, copy) in stacks.iter().flatten().zip(level.board.objects()) {
        if level.board.kind(copy) != members[member_of(object)].kind() {
            return Err(format!(
                "the game's files cannot hold the name `{}`",
                escape::name(board.name(object))
            ));
        }
    }
    let losses = losses(board, &cast, &numbers);
    Ok((GamePair { board: bytes, metadata, renamed: cast.renamed, losses }, level))
}

/// The objects of each tile, row by row.
fn stacks(board: &Board, notes: &Notes) -> Result<Vec<Vec<ObjectId>>, String> {
    let (width, height) = (board.width, board.height);
    if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Err(format!("its board is {width} × {height}, and a side can be at most {MAX_SIDE} tiles"));
    }
    let mut stacks = vec![Vec::new(); (width * height) as usize];
    for object in board.objects_on_board() {
        let Cell { x, y } = board.cell(object);
        stacks[(y * width + x) as usize].push(object);
    }
    let high = stacks.iter().filter(|stack| stack.len() > LAYERS);
    match &Vec::from_iter(high.map(|stack| notes.as_typed(board, board.cell(stack[0]))))[..] {
        [] => Ok(stacks),
        tiles => Err(format!(
            "it has a stack of four or more at {}, and a tile of the game holds {LAYERS} things",
            phrase::tiles(tiles, 5)
        )),
    }
}

fn losses(board: &Board, cast: &Cast, numbers: &[Option<usize>]) -> Vec<String> {
    let named = |fits: &dyn Fn(&Member, Option<usize>) -> bool| {
        let members = cast.members.values().zip(numbers).filter(|&(member, &number)| fits(member, number));
        Vec::from_iter(members.map(|(member, _)| member.shown()))
    };
    let is_invented = |member: &Member| member.need == Need::Placed && !member.is_stock;
    let needs_mod = |member: &Member| {
        let acts = |role| matches!(role, Role::Property | Role::Verb | Role::Prefix | Role::Infix);
        is_invented(member) && member.word.as_ref().is_some_and(|word| acts(word.role))
    };
    let without_effect = named(&|member, _| needs_mod(member));
    let changed = cast.changed.iter().filter(|name| !without_effect.contains(&name.to_uppercase()));
    let changed = Vec::from_iter(changed.map(|name| escape::name(name).into_owned()));
    let renamed = cast.renamed.iter().map(|(own, stock)| format!("{} as {stock}", escape::name(own)));
    let invented = named(&|member, _| is_invented(member));
    let without_picture = IndexSet::<_>::from_iter(invented.iter().map(|name| name.to_uppercase()));
    let lists = [
        ("the game has no picture for", without_picture.into_iter().collect()),
        ("the game needs a mod to give an effect to", without_effect),
        ("the game gives its own meaning to", changed),
        ("the game knows words only by name, so the files have", renamed.collect()),
        (
            "the game's palette is full, so no rule or letters can make",
            named(&|member, number| member.need == Need::Possible && number.is_none()),
        ),
    ];
    // One clause for each name lets a pack's levels share it.
    let clauses = |(start, names): (&str, Vec<String>)| match names.len() {
        ..=4 => Vec::from_iter(names.iter().map(|name| format!("{start} {name}"))),
        _ => vec![format!("{start} {}", phrase::some_of(&names, 8))],
    };
    let mut losses = Vec::from_iter(lists.into_iter().flat_map(clauses));
    if board.objects_on_board().count() < board.object_count() {
        losses.push("objects off the board are left out".into());
    }
    if !(USUAL_WIDTHS.contains(&board.width) && USUAL_HEIGHTS.contains(&board.height)) {
        losses.push("the game may not open a board smaller than 3 × 3, or larger than 33 × 18".into());
    }
    losses
}
