//! Finds the pieces of a line that look like a sentence and are none, and says what each lacks.

use foldhash::HashSet;
use smallvec::SmallVec;

use super::automaton::{self, Phase, SentencePart, State};
use super::graph::{Graph, LineParse, ParseEdge};
use super::lexer::TokenLine;
use super::{Exhausted, ParseBudget, Piece, Sentence};
use crate::engine::model::{Axis, Cell, Lexicon, ObjectId, Role, WordId};

#[derive(Clone, Debug)]
pub struct Fragment {
    pub axis: Axis,
    /// The verb, or the AND or NOT that dangles.
    pub pivot: ObjectId,
    /// The fragment's words and their tiles, both in reading order.
    pub words: SmallVec<[WordId; 4]>,
    pub objects: SmallVec<[ObjectId; 4]>,
    pub flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// One more word would make it a sentence.
    Half(Gap),
    /// It is a sentence when read from the other end.
    Backwards,
    /// The verb has words on both sides that do not fit it.
    Malformed,
    /// An AND or NOT at the end of a sentence joins nothing to it.
    Dangling,
}

/// The wordless tile, on the board or off it, that keeps a fragment from being a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    pub cell: Cell,
    pub wants: Wants,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wants {
    Subject,
    ArgumentOf(WordId),
}

impl Wants {
    pub fn accepts(self, lexicon: &Lexicon, word: WordId) -> bool {
        match self {
            Wants::Subject => lexicon.role(word) == Role::Noun,
            Wants::ArgumentOf(verb) => lexicon.accepts(verb, word),
        }
    }

    pub fn roles(self, lexicon: &Lexicon) -> &[Role] {
        match self {
            Wants::Subject => &[Role::Noun],
            Wants::ArgumentOf(verb) => lexicon.accepted_roles(verb),
        }
    }
}

type Path = SmallVec<[usize; 8]>;

pub struct FragmentFinder<'a> {
    pub parse: LineParse<'a>,
    pub origin: Cell,
    pub tiles: &'a [&'a [Piece]],
    pub sentences: &'a [Sentence],
}

impl FragmentFinder<'_> {
    pub fn collect(&self, fragments: &mut Vec<Fragment>, budget: &mut ParseBudget) -> Result<(), Exhausted> {
        let LineParse { lexicon, line, graph, .. } = self.parse;
        if matches!(self.sentences, [only] if only.objects.len() == line.tokens.len() && only.objects.len() == self.tiles.len())
        {
            return Ok(());
        }
        let mut taken: HashSet<ObjectId> =
            self.sentences.iter().flat_map(|sentence| sentence.objects.iter().copied()).collect();
        let first_new = fragments.len();
        let mut mirror = None;
        for (index, token) in line.tokens.iter().enumerate() {
            // A verb that letters spell inside a longer word is an accident.
            if lexicon.role(token.word) != Role::Verb
                || graph.verb_edge(index).is_some_and(|edge| graph.is_fruitful(edge))
                || token.objects.iter().all(|object| taken.contains(object))
            {
                continue;
            }
            let fragment = match self.half(index, budget)? {
                Some(half) => half,
                None if token.start == 0 || token.end == line.tile_count() => continue,
                None => self.backwards(index, &mut mirror, budget)?.unwrap_or_else(|| self.malformed(index)),
            };
            budget.spend(fragment.objects.len())?;
            fragments.push(fragment);
        }
        taken.extend(fragments[first_new..].iter().flat_map(|fragment| fragment.objects.iter().copied()));
        self.dangling(&taken, fragments);
        Ok(())
    }

    fn half(&self, verb: usize, budget: &mut ParseBudget) -> Result<Option<Fragment>, Exhausted> {
        let LineParse { line, graph, axis, .. } = self.parse;
        let token = &line.tokens[verb];
        if graph.verb_edge(verb).is_none() && token.start > 0 {
            return Ok(None);
        }
        let (after, arguments_end) = follow(self.parse, verb, budget)?;
        let end = after.last().map_or(token.end, |&last| line.tokens[last].end);
        let (mut path, gap) = match graph.verb_edge(verb) {
            Some(edge) if end == line.tile_count() => {
                let cell = self.origin.step(axis, end as i64);
                (trace_back(graph, edge), Gap { cell, wants: Wants::ArgumentOf(token.word) })
            }
            None if arguments_end > 0 => {
                (smallvec::smallvec![verb], Gap { cell: self.origin.step(axis, -1), wants: Wants::Subject })
            }
            _ => return Ok(None),
        };
        path.extend_from_slice(if arguments_end > 0 { &after[..arguments_end] } else { &after });
        Ok(Some(self.fragment(line, verb, &path, Flaw::Half(gap))))
    }

    fn backwards(
        &self,
        verb: usize,
        mirror: &mut Option<(TokenLine, Graph)>,
        budget: &mut ParseBudget,
    ) -> Result<Option<Fragment>, Exhausted> {
        let LineParse { lexicon, line: forward, .. } = self.parse;
        let (line, graph) = match mirror {
            Some(mirror) => &*mirror,
            None => {
                let (line, mut graph) = (forward.mirrored(), Graph::default());
                graph.build(&line, lexicon, budget)?;
                &*mirror.insert((line, graph))
            }
        };
        let token = &forward.tokens[verb];
        let mut same_tile = line.starting_at(line.tile_count() - token.end);
        budget.spend(same_tile.len())?;
        let Some(verb) = same_tile.find(|&index| line.tokens[index].objects == token.objects) else {
            return Ok(None);
        };
        let Some(edge) = graph.verb_edge(verb).filter(|edge| graph.is_fruitful(edge)) else {
            return Ok(None);
        };
        let (after, arguments_end) = follow(LineParse { line, graph, ..self.parse }, verb, budget)?;
        let mut path = trace_back(graph, edge);
        path.extend_from_slice(&after[..arguments_end]);
        path.reverse();
        Ok(Some(self.fragment(line, verb, &path, Flaw::Backwards)))
    }

    fn malformed(&self, verb: usize) -> Fragment {
        let line = self.parse.line;
        let token = &line.tokens[verb];
        let mut fragment = self.fragment(line, verb, &[verb], Flaw::Malformed);
        let before = self.tiles[token.start - 1][0];
        fragment.words.insert(0, before.word);
        fragment.objects.insert(0, before.object);
        // One NOT says nothing by itself, so the word that it applies to comes along.
        for tile in self.tiles[token.end..].iter().take(2) {
            fragment.words.push(tile[0].word);
            fragment.objects.push(tile[0].object);
            if self.parse.lexicon.role(tile[0].word) != Role::Not {
                break;
            }
        }
        fragment
    }

    fn dangling(&self, taken: &HashSet<ObjectId>, fragments: &mut Vec<Fragment>) {
        let LineParse { lexicon, line, .. } = self.parse;
        let ends: HashSet<ObjectId> = self
            .sentences
            .iter()
            .flat_map(|sentence| [sentence.objects[0], sentence.objects[sentence.objects.len() - 1]])
            .collect();
        let holds_end: Vec<bool> =
            self.tiles.iter().map(|tile| tile.iter().any(|piece| ends.contains(&piece.object))).collect();
        let is_end = |tile: usize| holds_end.get(tile) == Some(&true);
        for (index, token) in line.tokens.iter().enumerate() {
            if matches!(lexicon.role(token.word), Role::And | Role::Not)
                && !taken.contains(&token.objects[0])
                && (is_end(token.start.wrapping_sub(1)) || is_end(token.end))
            {
                fragments.push(self.fragment(line, index, &[index], Flaw::Dangling));
            }
        }
    }

    fn fragment(&self, line: &TokenLine, pivot: usize, path: &[usize], flaw: Flaw) -> Fragment {
        let tokens = || path.iter().map(|&index| &line.tokens[index]);
        Fragment {
            axis: self.parse.axis,
            pivot: line.tokens[pivot].objects[0],
            words: tokens().map(|token| token.word).collect(),
            objects: tokens().flat_map(|token| token.objects.iter().copied()).collect(),
            flaw,
        }
    }
}

/// The tokens of one longest reading that ends in `edge`.
fn trace_back(graph: &Graph, edge: &ParseEdge) -> Path {
    let mut path = Path::new();
    let mut opened = false;
    let mut next = Some(edge);
    while let Some(edge) = next {
        path.push(edge.token());
        opened |= edge.opens;
        next = (edge.has_nots || !opened)
            .then(|| graph.edges_into(edge.from).min_by_key(|edge| edge.opens))
            .flatten();
    }
    path.reverse();
    path
}

/// The tokens that a verb would take after it, and how many of them end in an argument.
fn follow(parse: LineParse, verb: usize, budget: &mut ParseBudget) -> Result<(Path, usize), Exhausted> {
    let LineParse { lexicon, line, .. } = parse;
    let mut state = State::of(Phase::Taker(line.tokens[verb].word));
    let mut tile = line.tokens[verb].end;
    let (mut path, mut arguments_end) = (Path::new(), 0);
    loop {
        let choices = line.starting_at(tile);
        budget.spend(choices.len())?;
        let steps = choices
            .filter_map(|token| Some((token, automaton::take(lexicon, state, line.tokens[token].word)?)));
        let Some((token, step)) = steps
            .filter(|(_, step)| step.part != SentencePart::LaterVerb)
            .min_by_key(|(_, step)| step.part != SentencePart::Argument)
        else {
            return Ok((path, arguments_end));
        };
        path.push(token);
        if step.part == SentencePart::Argument {
            arguments_end = path.len();
        }
        (state, tile) = (step.to, line.tokens[token].end);
        // With stacks, every tile of a long line can hold a verb. Stopping early keeps the cost linear.
        if arguments_end > 16 {
            return Ok((path, arguments_end));
        }
    }
}
