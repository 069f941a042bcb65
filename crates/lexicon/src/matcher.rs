//! Matching of an FST's keys against text.
//!
//! An FST is compact and needs no loading, but takes three slow byte transitions for each Chinese
//! character. The matcher therefore caches the visited states in a trie of characters, which it
//! expands lazily. Its memory grows with the variety of the text, up to one node per key prefix.

use std::sync::OnceLock;

use fst::raw::{CompiledAddr, Fst, Output};
use lexsmith_text::{NormalizedText, Span, remove_overlaps_by_length};
use rustc_hash::FxHashMap;

use crate::binary_format::SharedSection;
use crate::entry::EntryId;

/// An occurrence of a lexicon entry in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LexiconMatch {
    /// The span in the normalized text.
    pub span: Span,
    /// The entry that matched.
    pub entry_id: EntryId,
}

/// An FST from key to [`EntryId`], with its trie cache.
pub struct Matcher {
    fst: Fst<SharedSection>,
    root: TrieNode,
}

/// An FST node, and the output accumulated on the path to it.
#[derive(Clone, Copy)]
struct FstState {
    address: CompiledAddr,
    output: Output,
}

/// The trie node for a prefix of one or more keys.
struct TrieNode {
    /// The entry whose key equals the prefix.
    entry_id: Option<EntryId>,
    state: FstState,
    children: OnceLock<FxHashMap<char, TrieNode>>,
}

impl Matcher {
    pub fn new(bytes: SharedSection) -> fst::Result<Self> {
        let fst = Fst::new(bytes)?;
        let state = FstState {
            address: fst.root().addr(),
            output: Output::zero(),
        };
        let root = TrieNode::new(&fst, state);
        Ok(Self { fst, root })
    }

    pub fn key_count(&self) -> usize {
        self.fst.len()
    }

    pub fn find_key(&self, key: &str) -> Option<EntryId> {
        self.fst.get(key).map(to_entry_id)
    }

    /// Returns the matches in `text` that split no Latin word or number, sorted by span.
    pub fn find_all_matches(&self, text: &NormalizedText) -> Vec<LexiconMatch> {
        let chars = text.chars();
        let mut matches = Vec::new();
        for start in 0..chars.len() {
            let mut node = &self.root;
            for (c, end) in chars[start..].iter().zip(start + 1..) {
                let Some(child) = node.get_children(&self.fst).get(c) else {
                    break;
                };
                node = child;
                if let Some(entry_id) = node.entry_id
                    && !text.splits_word(start)
                    && !text.splits_word(end)
                {
                    let span = Span::new(start, end);
                    matches.push(LexiconMatch { span, entry_id });
                }
            }
        }
        matches
    }

    pub fn find_longest_matches(&self, text: &NormalizedText) -> Vec<LexiconMatch> {
        remove_overlaps_by_length(self.find_all_matches(text), |key_match| key_match.span)
    }
}

impl TrieNode {
    fn new(fst: &Fst<SharedSection>, state: FstState) -> Self {
        let node = fst.node(state.address);
        let get_entry_id = || to_entry_id(state.output.cat(node.final_output()));
        Self {
            entry_id: node.is_final().then(get_entry_id),
            state,
            children: OnceLock::new(),
        }
    }

    fn get_children(&self, fst: &Fst<SharedSection>) -> &FxHashMap<char, Self> {
        self.children.get_or_init(|| self.build_children(fst))
    }

    /// Follows byte transitions depth-first, until each path spells one UTF-8 character.
    fn build_children(&self, fst: &Fst<SharedSection>) -> FxHashMap<char, Self> {
        let mut children = FxHashMap::default();
        let mut stack = vec![(self.state, [0; char::MAX_LEN_UTF8], 0)];
        while let Some((parent_state, mut bytes, depth)) = stack.pop() {
            for transition in fst.node(parent_state.address).transitions() {
                bytes[depth] = transition.inp;
                let state = FstState {
                    address: transition.addr,
                    output: parent_state.output.cat(transition.out),
                };
                match str::from_utf8(&bytes[..=depth]) {
                    Ok(text) => children.extend(text.chars().map(|c| (c, Self::new(fst, state)))),
                    Err(_) if depth + 1 < bytes.len() => stack.push((state, bytes, depth + 1)),
                    Err(_) => {}
                }
            }
        }
        children
    }
}

fn to_entry_id(output: Output) -> EntryId {
    EntryId(output.value() as u32)
}
