//! Counts word n-grams with frequency >= `min_count`, and their left and right neighbours.
//!
//! Positions are grouped by their word, each group is partitioned by the next word, and so on
//! recursively. A group is thus all the occurrences of one phrase, and is summarized immediately.
//! No table of rare phrases is built, and groups of different first words are counted in parallel.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use lexsmith_task::{Activity, Cancelled, TaskContext};
use rayon::prelude::*;

use super::encoded_corpus::{EncodedCorpus, WordPosition};
use super::neighbours::NeighbourStats;
use super::word_interner::WordId;

/// The number of counted positions between two progress events.
const PROGRESS_INTERVAL: u64 = 1 << 16;
/// Frequent words have low ids, so without this limit one thread would receive most of the work.
const MAX_GROUPS_PER_TASK: usize = 16;

/// A word n-gram and the statistics of its occurrences.
pub(super) struct CountedPhrase<'a> {
    pub word_ids: &'a [WordId],
    pub char_count: usize,
    /// The range of its start positions in the list that [`count_phrases`] returns.
    pub occurrences: Range<usize>,
    pub document_count: u32,
    /// The number of occurrences in the topic's paragraphs.
    pub topic_frequency: u32,
    pub left: NeighbourStats,
    pub right: NeighbourStats,
}

impl CountedPhrase<'_> {
    pub fn frequency(&self) -> usize {
        self.occurrences.len()
    }
}

/// The phrases within the [`PhraseLimits`], and the number of distinct phrases outside them.
#[derive(Default)]
pub(super) struct PhraseCounts<'a> {
    pub phrases: Vec<CountedPhrase<'a>>,
    /// The number of phrases below `min_count`.
    pub too_rare_count: usize,
    /// The number of phrases that reach `min_count`, but whose last word exceeds `max_length`.
    pub too_long_count: usize,
}

/// The minimum frequency of a phrase, and its maximum length in characters.
#[derive(Clone, Copy)]
pub(super) struct PhraseLimits {
    pub min_count: usize,
    pub max_length: usize,
}

/// Counts the phrases of `corpus`. Also returns all start positions, ordered so that those of each
/// phrase are contiguous.
pub(super) fn count_phrases<'a>(
    corpus: &'a EncodedCorpus<'_>,
    limits: PhraseLimits,
    context: &TaskContext,
) -> Result<(PhraseCounts<'a>, Vec<WordPosition>), Cancelled> {
    let (mut positions, group_ends) = sort_positions_by_word(corpus);
    let (completed_count, total_count) = (AtomicU64::new(0), positions.len() as u64);
    let (mut remaining_positions, mut group_start) = (positions.as_mut_slice(), 0);
    let mut groups = Vec::new();
    for group_end in group_ends {
        let group;
        (group, remaining_positions) = remaining_positions.split_at_mut(group_end - group_start);
        if !group.is_empty() {
            groups.push((group_start, group));
        }
        group_start = group_end;
    }

    let create_counter = || PhraseCounter {
        corpus,
        limits,
        counts: PhraseCounts::default(),
        sorted_neighbours: Vec::new(),
    };
    let partial_counts: Vec<_> = groups
        .into_par_iter()
        .with_max_len(MAX_GROUPS_PER_TASK)
        .try_fold(create_counter, |mut counter, (offset, group)| {
            counter.count_group(group, offset, 1, 0);
            let previous = completed_count.fetch_add(group.len() as u64, Ordering::Relaxed);
            let completed = previous + group.len() as u64;
            if completed / PROGRESS_INTERVAL > previous / PROGRESS_INTERVAL
                || completed == total_count
            {
                context.report_progress(Activity::Counting, completed, total_count)?;
            }
            Ok(counter)
        })
        .map(|counter| counter.map(|counter| counter.counts))
        .collect::<Result<_, Cancelled>>()?;

    let mut counts = PhraseCounts::default();
    let phrase_count = partial_counts
        .iter()
        .map(|partial| partial.phrases.len())
        .sum();
    counts.phrases.reserve_exact(phrase_count);
    for mut partial in partial_counts {
        counts.phrases.append(&mut partial.phrases);
        counts.too_rare_count += partial.too_rare_count;
        counts.too_long_count += partial.too_long_count;
    }
    Ok((counts, positions))
}

/// Counting-sorts the positions at which a phrase can start by word id. Returns them, and the end
/// offset of each word's group.
fn sort_positions_by_word(corpus: &EncodedCorpus<'_>) -> (Vec<WordPosition>, Vec<usize>) {
    let can_start: Vec<_> = corpus
        .interner
        .words()
        .iter()
        .map(|word| !word.class.is_delimiter())
        .collect();
    let iter_starts = || {
        (0..)
            .zip(&corpus.word_ids)
            .filter(|&(_, &word_id)| can_start[word_id as usize])
    };
    let mut offsets = vec![0; can_start.len()];
    for (_, &word_id) in iter_starts() {
        offsets[word_id as usize] += 1;
    }
    let mut position_count = 0;
    for offset in &mut offsets {
        position_count += std::mem::replace(offset, position_count);
    }
    let mut positions = vec![0; position_count];
    for (position, &word_id) in iter_starts() {
        positions[offsets[word_id as usize]] = position;
        offsets[word_id as usize] += 1;
    }
    (positions, offsets)
}

/// The state of one parallel counting task.
struct PhraseCounter<'a, 'b> {
    corpus: &'a EncodedCorpus<'b>,
    limits: PhraseLimits,
    counts: PhraseCounts<'a>,
    /// A scratch buffer of a neighbour's word id in the high 32 bits and a position in the low 32.
    sorted_neighbours: Vec<u64>,
}

impl PhraseCounter<'_, '_> {
    /// Counts the phrase of `word_count` words that starts at each position of `group`, and then
    /// its extensions.
    ///
    /// `group` is in corpus order, and starts at `offset` in the list of all positions.
    /// `prefix_char_count` is the length of the phrase without its last word.
    fn count_group(
        &mut self,
        group: &mut [WordPosition],
        offset: usize,
        word_count: usize,
        prefix_char_count: usize,
    ) {
        let corpus = self.corpus;
        let word_ids = &corpus.word_ids[group[0] as usize..][..word_count];
        let char_count = prefix_char_count + corpus.get_word(word_ids[word_count - 1]).char_count;
        let is_frequent = group.len() >= self.limits.min_count;
        if char_count > self.limits.max_length {
            self.counts.too_long_count += usize::from(is_frequent);
            return;
        }
        let get_next_id = |position: WordPosition| corpus.word_ids[position as usize + word_count];
        if is_frequent {
            let (document_count, topic_frequency) = count_documents_and_topic_hits(corpus, group);
            self.sort_neighbours(group, |position| corpus.word_ids[position as usize - 1]);
            let left = self.summarize_neighbours();
            self.sort_neighbours(group, get_next_id);
            self.counts.phrases.push(CountedPhrase {
                word_ids,
                char_count,
                occurrences: offset..offset + group.len(),
                document_count,
                topic_frequency,
                left,
                right: self.summarize_neighbours(),
            });
        } else {
            self.counts.too_rare_count += usize::from(char_count > 1);
            self.sort_neighbours(group, get_next_id);
        }
        for (position, &neighbour) in group.iter_mut().zip(&self.sorted_neighbours) {
            *position = neighbour as WordPosition;
        }
        let mut subgroup_offset = offset;
        for subgroup in group.chunk_by_mut(|&left, &right| get_next_id(left) == get_next_id(right))
        {
            if !corpus
                .get_word(get_next_id(subgroup[0]))
                .class
                .is_delimiter()
            {
                self.count_group(subgroup, subgroup_offset, word_count + 1, char_count);
            }
            subgroup_offset += subgroup.len();
        }
    }

    /// Fills `sorted_neighbours` from `group`, ordered by neighbour id and then by position.
    fn sort_neighbours(
        &mut self,
        group: &[WordPosition],
        get_neighbour_id: impl Fn(WordPosition) -> WordId,
    ) {
        self.sorted_neighbours.clear();
        let neighbours = group
            .iter()
            .map(|&position| u64::from(get_neighbour_id(position)) << 32 | u64::from(position));
        self.sorted_neighbours.extend(neighbours);
        self.sorted_neighbours.sort_unstable();
    }

    fn summarize_neighbours(&self) -> NeighbourStats {
        let mut stats = NeighbourStats::new();
        for run in self
            .sorted_neighbours
            .chunk_by(|left, right| left >> 32 == right >> 32)
        {
            let word_id = (run[0] >> 32) as WordId;
            stats.add_neighbour(word_id, self.corpus.get_word(word_id), run.len() as u32);
        }
        stats
    }
}

/// Returns the number of documents that contain the sorted `positions`, and the number of those
/// positions that are in the topic's paragraphs.
fn count_documents_and_topic_hits(
    corpus: &EncodedCorpus<'_>,
    positions: &[WordPosition],
) -> (u32, u32) {
    let (mut document_count, mut topic_frequency, mut previous_document) = (0, 0, None);
    for &position in positions {
        let sentence = corpus.find_sentence(position);
        let document = sentence.index.document;
        document_count += u32::from(previous_document.replace(document) != Some(document));
        topic_frequency += u32::from(sentence.is_on_topic);
    }
    (document_count, topic_frequency)
}
