//! Gives each member of a level's cast a slot, and writes the `[tiles]` section that says so.

use super::cast::Member;
use super::slots::{self, DefaultSlot, FACING_SLOT, IS_SLOT, NOTE_TYPE, ROLES, SLOTS};
use crate::engine::{Accepts, Lexicon, Role, accepts_of};

/// The slots that the game leaves free.
const SPARE: std::ops::Range<usize> = 120..150;
/// How many slots the game lists under one `changed` key.
const SLOTS_PER_LIST: usize = 60;

/// The number of each member's slot. None for those that the palette has no room for, which are the last.
pub fn assign(members: &[&Member]) -> Vec<Option<usize>> {
    let general = |number: &usize| ![IS_SLOT, FACING_SLOT].contains(&SLOTS[*number].slot);
    let mut free = Vec::from_iter(SPARE.chain((0..SPARE.start).filter(general)));
    let (mut numbers, mut room) = (vec![None; members.len()], free.len());
    let mut homeless = Vec::new();
    for (index, member) in members.iter().enumerate() {
        match own_slot(member) {
            Some(number) if !free.contains(&number) => numbers[index] = Some(number),
            _ if room == 0 => {}
            own => {
                room -= 1;
                free.retain(|&number| Some(number) != own);
                numbers[index] = own;
                homeless.extend(own.is_none().then_some(index));
            }
        }
    }
    // What has no picture looks like its slot, so it gets a spare one before it could pass for a rock.
    homeless.sort_by_key(|&index| (members[index].need, members[index].is_stock));
    for (index, number) in homeless.into_iter().zip(free) {
        numbers[index] = Some(number);
    }
    numbers
}

/// The slot that has this name by default. IS and FACING would pass their arguments on to another word.
fn own_slot(member: &Member) -> Option<usize> {
    let fits = |slot: &DefaultSlot| {
        slot.name == member.name
            && (slot.unit_type == "text") == member.word.is_some()
            && (![IS_SLOT, FACING_SLOT].contains(&slot.slot) || overrides(member, slot).is_empty())
    };
    SLOTS.iter().position(fits)
}

/// The lines of `[tiles]`.
pub fn tiles(mut assigned: Vec<(usize, &Member)>) -> Vec<String> {
    assigned.sort_by_key(|&(number, _)| number);
    let mut lines = Vec::new();
    let names = Vec::from_iter(assigned.iter().map(|&(number, _)| SLOTS[number].slot));
    let lists = if names.is_empty() { vec![&names[..]] } else { names.chunks(SLOTS_PER_LIST).collect() };
    for (names, number) in lists.iter().zip(1..) {
        let suffix = if number == 1 { String::new() } else { number.to_string() };
        lines.push(format!("changed{suffix}={}", list(names.iter())));
    }
    lines.push(format!("changed_count={}", lists.len()));
    let listed = assigned.iter().filter(|(_, member)| member.is_listed);
    lines.push(format!("changed_short={}", list(listed.map(|(number, _)| format!("{number:03}")))));
    for (number, member) in assigned {
        let (slot, fields) = (SLOTS[number].slot, overrides(member, &SLOTS[number]));
        lines.extend(fields.iter().map(|(field, value)| format!("{slot}_{field}={value}")));
    }
    lines
}

/// The fields that make a slot hold a member. A missing field keeps the slot's value, whatever the new name.
fn overrides(member: &Member, slot: &DefaultSlot) -> Vec<(&'static str, String)> {
    let mut fields = Vec::new();
    let word_type = word_type(member.word.as_ref().map_or(Role::Noun, |word| word.role));
    let unit_type = if member.word.is_some() { "text" } else { "object" };
    let is_renamed = (slot.name, slot.unit_type) != (&member.name, unit_type);
    if is_renamed || slot.word_type != word_type {
        fields.extend([("name", member.name.clone()), ("unittype", unit_type.into()), ("type", word_type)]);
    }
    if is_renamed {
        fields.extend(look(member).into_iter().map(|(field, value)| (field, value.to_owned())));
    }
    let accepts = member.word.as_ref().filter(|word| word.role.takes_arguments()).map(accepts_of);
    let mut inherited = slots::accepts(slot, None, None);
    inherited.words.sort();
    fields.extend(accepts.filter(|accepts| *accepts != inherited).into_iter().flat_map(arguments));
    fields
}

/// White, and still: every picture has the first frame, but only some have the others.
fn look(member: &Member) -> Vec<(&'static str, &str)> {
    let mut fields = match member.word {
        Some(_) => vec![("colour", "0,1"), ("activecolour", "0,3"), ("layer", "20")],
        None => vec![("colour", "0,3"), ("layer", "16")],
    };
    fields.push(("tiling", "-1"));
    // BOG has no picture of its own name.
    let image = if member.name == "bog" { "water" } else { &member.name };
    fields.extend(member.is_stock.then_some([("image", image), ("root", "1")]).into_iter().flatten());
    fields
}

fn arguments(Accepts { roles, mut words }: Accepts) -> Vec<(&'static str, String)> {
    let mut types = Vec::from_iter(roles.into_iter().filter(|role| ROLES.contains(role)).map(word_type));
    let notes = Lexicon::stock_word("PLAY").map(accepts_of).unwrap_or_default().words;
    if notes.iter().all(|note| words.contains(note)) {
        words.retain(|word| !notes.contains(word));
        types.push(NOTE_TYPE.to_owned());
    }
    words.retain(|word| !word.contains(|character: char| character == ',' || character.is_control()));
    let fields = [("argtype", list(types.iter())), ("argextra", list(words.iter()).to_lowercase())];
    fields.into_iter().filter(|(_, value)| !value.is_empty()).collect()
}

fn word_type(role: Role) -> String {
    ROLES.iter().position(|&known| known == role).unwrap_or_default().to_string()
}

/// The game puts a comma after each entry.
fn list(entries: impl Iterator<Item = impl std::fmt::Display>) -> String {
    entries.map(|entry| format!("{entry},")).collect()
}
