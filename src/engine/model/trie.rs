//! Names by their bytes, so that a run of letters can be followed one tile at a time.

use foldhash::HashMap;

#[derive(Clone, Debug)]
pub struct Trie<T> {
    children: HashMap<(u32, u8), u32>,
    values: Vec<Option<T>>,
}

impl<T: Copy> Trie<T> {
    pub const ROOT: u32 = 0;

    pub fn new<'a>(entries: impl Iterator<Item = (&'a str, T)>) -> Self {
        let mut trie = Self { children: HashMap::default(), values: vec![None] };
        for (name, value) in entries {
            let mut node = Self::ROOT;
            for byte in name.bytes() {
                node = *trie.children.entry((node, byte)).or_insert_with(|| {
                    trie.values.push(None);
                    trie.values.len() as u32 - 1
                });
            }
            trie.values[node as usize] = Some(value);
        }
        trie
    }

    pub fn follow(&self, node: u32, letters: &str) -> Option<u32> {
        letters.bytes().try_fold(node, |node, byte| self.children.get(&(node, byte)).copied())
    }

    /// The value of the name that ends at a node.
    pub fn value(&self, node: u32) -> Option<T> {
        self.values[node as usize]
    }
}
