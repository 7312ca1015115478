//! Reads sentences off a line's graph.
//!
//! What stands before a verb and what stands after it do not depend on each other. So each verb
//! takes one walk forward for its predicates, and one walk back for its subjects and conditions.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::automaton::SentencePart;
use super::graph::{LineParse, ParseEdge, reset};
use super::rule::{Condition, PlacedTerm, Predicate};
use super::token::WordToken;
use super::{Conditions, Exhausted, ParseBudget, Sentence, Term};
use crate::engine::model::{ObjectId, WordId};

/// A list of conditions: 0 is the empty one, and `n` starts with `SentenceFinder::conditions[n - 1]`.
type ListId = u32;

/// A point on the walk back from a verb, with the conditions met since the verb.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Point {
    Within(u32, ListId),
    /// Among the NOTs of the sentence's first word.
    Leading(u32, ListId),
    Beginning(ListId),
}

/// An edge that the walk back crossed.
struct BackEdge {
    edge: ParseEdge,
    /// The point after the edge; none for the verb.
    after: Option<u32>,
    next_from_same_point: Option<u32>,
}

#[derive(Default)]
pub struct SentenceFinder {
    tail_tokens: Vec<usize>,
    predicates: Vec<(usize, Predicate)>,
    seen_nodes: HashMap<u32, ()>,
    conditions: Vec<(Condition, ListId)>,
    list_ids: HashMap<(Condition, ListId), ListId>,
    /// Each point, its last link, and the last beginning that reached it.
    points: Vec<(Point, Option<u32>, u32)>,
    point_ids: HashMap<Point, u32>,
    links: Vec<BackEdge>,
    pending: Vec<u32>,
}

impl SentenceFinder {
    pub(super) fn collect(
        &mut self,
        parse: LineParse,
        sentences: &mut Vec<Sentence>,
        budget: &mut ParseBudget,
    ) -> Result<(), Exhausted> {
        let graph = parse.graph;
        let opening = graph
            .edges()
            .iter()
            .filter(|edge| edge.part == SentencePart::FirstVerb && graph.is_fruitful(edge));
        let mut verbs: SmallVec<[&ParseEdge; 4]> = opening.collect();
        verbs.sort_by_key(|edge| edge.token());
        for ways_in in verbs.chunk_by(|a, b| a.token() == b.token()) {
            self.walk_forward(parse, ways_in[0], budget)?;
            self.walk_back(parse, ways_in, budget)?;
            for point in 0..self.points.len() {
                if let Point::Beginning(list) = self.points[point].0 {
                    let verb = parse.line.tokens[ways_in[0].token()].objects[0];
                    sentences.push(self.sentence(parse, verb, (point as u32, list), budget)?);
                }
            }
        }
        Ok(())
    }

    fn walk_forward(
        &mut self,
        parse: LineParse,
        verb: &ParseEdge,
        budget: &mut ParseBudget,
    ) -> Result<(), Exhausted> {
        let LineParse { graph, line, .. } = parse;
        self.tail_tokens.clear();
        self.predicates.clear();
        reset(&mut self.seen_nodes);
        let mut pending: SmallVec<[(u32, WordId); 4]> =
            smallvec::smallvec![(verb.to, line.tokens[verb.token()].word)];
        while let Some((node, verb)) = pending.pop() {
            let edges = graph.edges_out_of(node);
            budget.spend(edges.len())?;
            for edge in edges.iter().filter(|edge| !edge.opens && graph.is_fruitful(edge)) {
                let token = &line.tokens[edge.token()];
                self.tail_tokens.push(edge.token());
                if edge.part == SentencePart::Argument {
                    self.predicates.push((edge.token(), Predicate { verb, argument: placed(token, edge) }));
                }
                if self.seen_nodes.insert(edge.to, ()).is_none() {
                    pending.push((
                        edge.to,
                        if edge.part == SentencePart::LaterVerb { token.word } else { verb },
                    ));
                }
            }
        }
        self.predicates.sort_by_key(|(token, predicate)| (*token, predicate.verb, predicate.argument.term));
        self.predicates.dedup();
        Ok(())
    }

    fn walk_back(
        &mut self,
        parse: LineParse,
        verbs: &[&ParseEdge],
        budget: &mut ParseBudget,
    ) -> Result<(), Exhausted> {
        self.conditions.clear();
        self.points.clear();
        self.links.clear();
        reset(&mut self.list_ids);
        reset(&mut self.point_ids);
        for verb in verbs {
            self.link(Point::Within(verb.from, 0), verb, None);
        }
        let mut next = 0;
        while let Some(&(point, ..)) = self.points.get(next) {
            if let Point::Within(node, list) | Point::Leading(node, list) = point {
                for edge in parse.graph.edges_into(node) {
                    // Points take memory, and stacked conditions can multiply them.
                    budget.spend(if list == 0 { 2 } else { 8 })?;
                    let list = self.with_condition(parse, edge, list);
                    let before = match edge.opens || matches!(point, Point::Leading(..)) {
                        true if edge.has_nots => Point::Leading(edge.from, list),
                        true => Point::Beginning(list),
                        false => Point::Within(edge.from, list),
                    };
                    self.link(before, edge, Some(next as u32));
                }
            }
            next += 1;
        }
        Ok(())
    }

    fn with_condition(&mut self, parse: LineParse, edge: &ParseEdge, list: ListId) -> ListId {
        let term = placed(&parse.line.tokens[edge.token()], edge).term;
        let condition = match edge.part {
            SentencePart::Prefix => Condition::Prefix(term),
            SentencePart::Infix => Condition::Infix(term),
            SentencePart::InfixArgument => Condition::Argument(term),
            _ => return list,
        };
        *self.list_ids.entry((condition, list)).or_insert_with(|| {
            self.conditions.push((condition, list));
            self.conditions.len() as ListId
        })
    }

    fn link(&mut self, before: Point, edge: &ParseEdge, after: Option<u32>) {
        let point = *self.point_ids.entry(before).or_insert_with(|| {
            self.points.push((before, None, u32::MAX));
            self.points.len() as u32 - 1
        });
        let next_from_same_point = self.points[point as usize].1.replace(self.links.len() as u32);
        self.links.push(BackEdge { edge: *edge, after, next_from_same_point });
    }

    /// The sentence of every path from one beginning to the verb, which all share their conditions.
    fn sentence(
        &mut self,
        parse: LineParse,
        verb: ObjectId,
        (beginning, list): (u32, ListId),
        budget: &mut ParseBudget,
    ) -> Result<Sentence, Exhausted> {
        let all_tokens = &parse.line.tokens;
        let mut tokens: SmallVec<[usize; 8]> = SmallVec::from_slice(&self.tail_tokens);
        let mut subjects: SmallVec<[(usize, PlacedTerm); 2]> = SmallVec::new();
        self.pending.push(beginning);
        while let Some(point) = self.pending.pop() {
            let mut next = self.points[point as usize].1;
            while let Some(BackEdge { edge, after, next_from_same_point }) =
                next.map(|link| &self.links[link as usize])
            {
                tokens.push(edge.token());
                if edge.part == SentencePart::Subject {
                    subjects.push((edge.token(), placed(&all_tokens[edge.token()], edge)));
                }
                if let Some(after) = *after
                    && std::mem::replace(&mut self.points[after as usize].2, beginning) != beginning
                {
                    self.pending.push(after);
                }
                next = *next_from_same_point;
            }
        }
        budget.spend(tokens.len())?;
        tokens.sort_unstable();
        tokens.dedup();
        subjects.sort_by_key(|(token, subject)| (*token, subject.term));
        subjects.dedup();

        let entry = |list: ListId| list.checked_sub(1).map(|index| self.conditions[index as usize]);
        let conditions: Vec<_> =
            std::iter::successors(entry(list), |&(_, rest)| entry(rest)).map(|(first, _)| first).collect();
        let words_in_rule = conditions.len();
        let mut sentence = Sentence {
            axis: parse.axis,
            verb,
            objects: tokens.iter().flat_map(|&token| all_tokens[token].objects.iter().copied()).collect(),
            conditions: Conditions::new(conditions),
            subjects: subjects.iter().map(|&(_, subject)| subject).collect(),
            predicates: self.predicates.iter().map(|&(_, predicate)| predicate).collect(),
        };
        if tokens.windows(2).any(|pair| all_tokens[pair[0]].end > all_tokens[pair[1]].start) {
            drop_repeats(&mut sentence);
        }
        budget.spend_rules(sentence.rule_count())?;
        budget.spend(sentence.rule_count() * words_in_rule)?;
        Ok(sentence)
    }
}

/// Stacks offer choices, and two choices that say the same are one rule, not one spelled twice.
fn drop_repeats(sentence: &mut Sentence) {
    let mut seen = foldhash::HashSet::default();
    sentence.subjects.retain(|subject| seen.insert((None, subject.term)));
    sentence.predicates.retain(|predicate| seen.insert((Some(predicate.verb), predicate.argument.term)));
    let mut seen = foldhash::HashSet::default();
    sentence.objects.retain(|object| seen.insert(*object));
}

fn placed(token: &WordToken, edge: &ParseEdge) -> PlacedTerm {
    PlacedTerm { term: Term { word: token.word, negated: edge.negated }, object: token.objects[0] }
}
