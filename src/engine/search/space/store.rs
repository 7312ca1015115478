//! Every state that a search has reached, and the way there. States are compared byte for byte.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::engine::model::Move;

pub type NodeId = u32;

/// A walk to a tile, or none, and then one move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge(u32);

impl Edge {
    pub fn new(tile: Option<usize>, input: Move) -> Self {
        Self((tile.map_or(0, |tile| tile as u32 + 1)) << 3 | input.index() as u32)
    }

    pub fn tile(self) -> Option<usize> {
        (self.0 as usize >> 3).checked_sub(1)
    }

    pub fn input(self) -> Move {
        Move::ALL[self.0 as usize & 7]
    }
}

struct Node {
    /// Where its bytes end. They start where those of the node before it end.
    end: u32,
    parent: NodeId,
    edge: Edge,
}

#[derive(Default)]
pub struct Store {
    bytes: Vec<u8>,
    nodes: Vec<Node>,
    table: HashTable<NodeId>,
}

pub fn hash(state: &[u8]) -> u64 {
    FixedState::default().hash_one(state)
}

/// Lets a list that has grown large jump to a size that allocators map on its own. Such a block takes
/// memory only as it fills, and gives all of it back; the steps between would stay with the process.
pub fn leap<T>(list: &mut Vec<T>) {
    const LARGE: usize = 1 << 18;
    const MAPPED: usize = 33 << 20;
    if (LARGE..MAPPED).contains(&(list.capacity() * size_of::<T>())) {
        list.reserve(MAPPED / size_of::<T>());
    }
}

fn state_of<'a>(bytes: &'a [u8], nodes: &[Node], node: NodeId) -> &'a [u8] {
    let start = node.checked_sub(1).map_or(0, |before| nodes[before as usize].end);
    &bytes[start as usize..nodes[node as usize].end as usize]
}

impl Store {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn state(&self, node: NodeId) -> &[u8] {
        state_of(&self.bytes, &self.nodes, node)
    }

    pub fn find(&self, hash: u64, state: &[u8]) -> Option<NodeId> {
        self.table.find(hash, |&node| self.state(node) == state).copied()
    }

    /// The first node is the start, which is its own parent.
    pub fn add(&mut self, hash: u64, state: &[u8], parent: NodeId, edge: Edge) -> NodeId {
        let node = self.nodes.len() as NodeId;
        if self.table.len() == self.table.capacity() {
            self.grow();
        }
        self.bytes.extend_from_slice(state);
        self.nodes.push(Node { end: self.bytes.len() as u32, parent, edge });
        self.table.insert_unique(hash, node, |&node| self::hash(state_of(&self.bytes, &self.nodes, node)));
        node
    }

    /// Builds the table anew from the states in order, which is quicker than its own way of growing,
    /// and never holds two tables.
    fn grow(&mut self) {
        leap(&mut self.bytes);
        leap(&mut self.nodes);
        self.table = HashTable::new();
        self.table = HashTable::with_capacity((2 * self.nodes.len()).max(64));
        let hash_of = |&node: &NodeId| hash(state_of(&self.bytes, &self.nodes, node));
        for node in 0..self.nodes.len() as NodeId {
            self.table.insert_unique(hash_of(&node), node, hash_of);
        }
    }

    pub fn reroute(&mut self, node: NodeId, parent: NodeId, edge: Edge) {
        let node = &mut self.nodes[node as usize];
        (node.parent, node.edge) = (parent, edge);
    }

    /// The node and the edge that lead to a node. None for the start.
    pub fn way_in(&self, node: NodeId) -> Option<(NodeId, Edge)> {
        let Node { parent, edge, .. } = self.nodes[node as usize];
        (parent != node).then_some((parent, edge))
    }

    /// The edges from the start, each with the node that it leaves, up to and including the last.
    pub fn path(&self, last: (NodeId, Edge)) -> Vec<(NodeId, Edge)> {
        let mut path: Vec<_> = std::iter::successors(Some(last), |&(node, _)| self.way_in(node)).collect();
        path.reverse();
        path
    }

    /// In bytes, once one more state is in.
    pub fn memory(&self) -> usize {
        let grows = self.table.len() == self.table.capacity();
        self.bytes.len() + size_of_val(&*self.nodes) + (self.table.allocation_size() << usize::from(grows))
    }
}
