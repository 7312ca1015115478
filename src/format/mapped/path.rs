//! Paths into JSON, such as `layers.*.cells.{y}.{x}`, and a way to follow many of them in one pass.

use crate::format::keys::{self, UnreadKey};
use crate::text::{Span, escape, suggest};

/// How many paths one pass can follow.
pub const MAX_PATHS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
enum PathStep {
    /// A key, and the list index that it spells, if any.
    Named(String, Option<usize>),
    Every,
}

#[derive(Clone, Debug)]
pub struct JsonPath {
    source: String,
    steps: Vec<PathStep>,
    /// The steps whose indexes are x and y.
    pub coordinates: [Option<usize>; 2],
}

/// How a value is reached from the one around it.
#[derive(Clone, Copy)]
pub enum Selector<'a> {
    Key(&'a str),
    Index(usize),
}

impl JsonPath {
    pub fn parse(source: &str, takes_coordinates: bool) -> Result<Self, String> {
        let mut path = Self { source: source.to_owned(), steps: Vec::new(), coordinates: [None; 2] };
        for step in source.split('.') {
            let axis = ["{x}", "{y}"].iter().position(|name| *name == step);
            if step.is_empty() {
                return Err(
                    "a path is keys and list indexes joined by dots, such as `pieces.*` or `at.0`".into()
                );
            } else if let Some((key, index)) = step.strip_suffix(']').and_then(|open| open.split_once('[')) {
                let meant = format!("{key}.{}", if index.is_empty() { "*" } else { index });
                return Err(format!(
                    "a path has no brackets; write `{}`",
                    escape::name(meant.trim_start_matches('.'))
                ));
            } else if axis.is_none() && step.starts_with('{') && step.ends_with('}') {
                let hint = suggest::did_you_mean(step, ["{x}", "{y}"]).unwrap_or_default();
                return Err(format!("`{}` is no step of a path{hint}", escape::name(step)));
            } else if axis.is_some() && !takes_coordinates {
                return Err(format!("{step} means something only in `objects` and `text`"));
            } else if axis.is_some_and(|axis| path.coordinates[axis].replace(path.steps.len()).is_some()) {
                return Err(format!("{step} comes twice; use * for a step that is not needed"));
            }
            let is_every = step == "*" || axis.is_some();
            path.steps.push(if is_every {
                PathStep::Every
            } else {
                PathStep::Named(step.to_owned(), step.parse().ok())
            });
        }
        Ok(path)
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether all that the path leads to lies in one list.
    pub fn is_one_list(&self) -> bool {
        self.steps.iter().position(|step| *step == PathStep::Every) == Some(self.steps.len() - 1)
    }

    /// Whether an entry is a tile of a grid, and not one of a stack or a list.
    pub fn ends_at_tile(&self) -> bool {
        !self.coordinates.contains(&None) && self.coordinates.contains(&Some(self.steps.len() - 1))
    }

    /// The number of steps before the first that takes every member.
    pub fn fixed_steps(&self) -> usize {
        self.steps.iter().take_while(|step| **step != PathStep::Every).count()
    }
}

/// Paths that start at one value, each with what it is for. An earlier one beats a later one.
#[derive(Clone, Debug)]
pub struct Paths<T>(pub Vec<(T, JsonPath)>);

/// A set of indexes into a `Paths`, as bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct PathSet(u64);

impl PathSet {
    pub fn only(index: usize) -> Self {
        Self(1 << index)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(index)
        })
    }
}

impl<T> Paths<T> {
    pub fn all(&self) -> PathSet {
        PathSet(u64::MAX.checked_shr((MAX_PATHS - self.0.len()) as u32).unwrap_or(0))
    }

    /// Takes step number `depth` to `member`. Returns the paths that end there, and those that go on.
    #[inline(always)]
    pub fn step(&self, open: PathSet, depth: usize, member: Selector) -> (PathSet, PathSet) {
        let (mut ending, mut going_on) = (PathSet(0), PathSet(0));
        for index in open.iter() {
            let steps = &self.0[index].1.steps;
            let fits = match (&steps[depth], member) {
                (PathStep::Every, _) => true,
                (PathStep::Named(name, _), Selector::Key(key)) => {
                    // Keys are too short to be worth a call.
                    name.len() == key.len() && name.bytes().zip(key.bytes()).all(|(a, b)| a == b)
                }
                (PathStep::Named(_, number), Selector::Index(place)) => *number == Some(place),
            };
            let subset = if depth + 1 == steps.len() { &mut ending } else { &mut going_on };
            subset.0 |= u64::from(fits) << index;
        }
        (ending, going_on)
    }
}

impl<T: PartialEq> Paths<T> {
    /// For a member that no path takes: whether its key is a slip for a step on the way to `part`.
    #[inline]
    pub fn misspelt(
        &self,
        part: T,
        open: PathSet,
        depth: usize,
        member: Selector,
        value: Span,
    ) -> Option<Box<MisspeltStep>> {
        let Selector::Key(written) = member else { return None };
        open.iter().filter(|&index| self.0[index].0 == part).find_map(|index| {
            match &self.0[index].1.steps[depth] {
                PathStep::Named(meant, _) if keys::is_slip(written, meant) => {
                    Some(Box::new(MisspeltStep { written: written.into(), meant: meant.clone(), value }))
                }
                _ => None,
            }
        })
    }
}

/// A key that is one slip away from a step of a path.
pub struct MisspeltStep {
    written: String,
    meant: String,
    value: Span,
}

impl MisspeltStep {
    pub fn unread(&self, key: &'static str, text: &str) -> UnreadKey {
        let mut quotes = text[..self.value.start()].rmatch_indices('"').map(|(offset, _)| offset);
        let (end, start) = (quotes.next().map_or(0, |close| close + 1), quotes.next().unwrap_or(0));
        let span = Span::new(start, end);
        let is_safe = self.written.eq_ignore_ascii_case(&self.meant);
        let mut unread = UnreadKey::misspelt(key, span, [&self.written, &self.meant], is_safe);
        unread.repair.take_if(|_| span.of(text) != escape::json(&self.written));
        unread
    }
}
