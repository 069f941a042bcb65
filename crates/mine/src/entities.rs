//! Candidates from the entities that a recognizer finds and the lexicon has not decided.

use std::collections::BTreeMap;

use lexsmith_lexicon::{Candidate, Status};
use lexsmith_task::{Activity, Message};
use lexsmith_text::{EntityRecognizer, Mention, NormalizedText, Span, to_key};
use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::filter_chain::{CandidateFilter, FilterChain};
use crate::job::MiningJob;
use crate::rounding::round_score;
use crate::sentence::Sentence;
use crate::span_vocabulary::SpanVocabulary;

/// The target size of one call to the recognizer: large enough to fill a model's batches, and small
/// enough for a progress event every few seconds.
const BATCH_CHARS: u64 = 16_000;

/// The recognizer's confidence, aggregated over the mentions of one entity.
#[derive(Default)]
struct EntityConfidence {
    sum_by_type: BTreeMap<String, f32>,
    max: f32,
}

/// Returns the undecided entities that reach `min_confidence`, by descending total confidence.
pub(crate) fn extract_candidates(
    job: &MiningJob<'_>,
    recognizer: &impl EntityRecognizer,
    filters: &mut FilterChain,
) -> Result<Vec<Candidate>, Error> {
    let is_countable = |key: &str| is_plausible_term(key) && !job.stop_words.contains(key);
    let mut vocabulary = SpanVocabulary::new(job.corpus, &is_countable);
    let mut confidences = Vec::<EntityConfidence>::new();
    visit_mentions(job, recognizer, |sentence, span, mention| {
        if let Some(index) = vocabulary.record_occurrence(sentence, span) {
            confidences.resize_with(vocabulary.entries.len(), EntityConfidence::default);
            let (aggregate, confidence) =
                (&mut confidences[index], mention.confidence.unwrap_or(1.0));
            *aggregate
                .sum_by_type
                .entry(mention.entity.label)
                .or_default() += confidence;
            aggregate.max = aggregate.max.max(confidence);
        }
    })?;

    let mut entities: Vec<_> = vocabulary.entries.iter().zip(confidences).collect();
    let (min_confidence, max_length) = (job.config.min_confidence, job.config.max_length);
    let filter = CandidateFilter::MinConfidence {
        value: min_confidence,
    };
    filters.apply_filter(filter, &mut entities, |(_, confidence)| {
        confidence.max >= min_confidence as f32
    });
    let filter = CandidateFilter::EntityMaxLength { value: max_length };
    filters.apply_filter(filter, &mut entities, |(entry, _)| {
        entry.key.chars().count() <= max_length
    });
    let decided_keys = job.collect_term_keys(&[Status::Accepted, Status::Rejected]);
    let filter = CandidateFilter::EntityDecisions;
    filters.apply_filter(filter, &mut entities, |(entry, _)| {
        !decided_keys.contains(&entry.key)
    });

    let mut candidates: Vec<_> = entities
        .into_iter()
        .map(|(entry, confidence)| {
            let total_confidence: f32 = confidence.sum_by_type.values().sum();
            let type_sums = confidence.sum_by_type.into_iter();
            Candidate {
                suggested_type: type_sums
                    .max_by(|(_, left), (_, right)| left.total_cmp(right))
                    .map(|(entity_type, _)| entity_type),
                confidence: Some(confidence.max),
                ..entry.to_candidate(f64::from(total_confidence).ln_1p())
            }
        })
        .collect();
    candidates.sort_by(|left, right| right.score.total_cmp(&left.score));
    Ok(candidates)
}

/// Returns `entities`, with their scores raised above all others, followed by `mined_candidates`.
/// A key in both lists appears once, as an entity with the mined features and the higher counts.
pub(crate) fn prepend_entities(
    mut entities: Vec<Candidate>,
    mut mined_candidates: Vec<Candidate>,
) -> Vec<Candidate> {
    let index_by_key: FxHashMap<_, usize> = entities
        .iter()
        .map(|entity| to_key(&entity.term))
        .zip(0..)
        .collect();
    let max_mined_score = mined_candidates
        .first()
        .map_or(0.0, |candidate| candidate.score);
    mined_candidates.retain_mut(|candidate| {
        let Some(&index) = index_by_key.get(&to_key(&candidate.term)) else {
            return true;
        };
        let entity = &mut entities[index];
        entity.frequency = entity.frequency.max(candidate.frequency);
        entity.document_count = entity.document_count.max(candidate.document_count);
        entity.features = std::mem::take(&mut candidate.features);
        false
    });
    for entity in &mut entities {
        entity.score = round_score(entity.score + max_mined_score);
    }
    entities.append(&mut mined_candidates);
    entities
}

/// Returns false for a single character, a number, or a span across clauses, all of which a model
/// can predict.
fn is_plausible_term(key: &str) -> bool {
    key.chars().count() > 1
        && key.contains(char::is_alphabetic)
        && !key.contains([',', '、', ':', ';', '。', '|', '\n'])
}

/// Calls `visit` with `(sentence, normalized_span, mention)` for each mention that `recognizer`
/// finds in the distinct on-topic sentences.
fn visit_mentions(
    job: &MiningJob<'_>,
    recognizer: &impl EntityRecognizer,
    mut visit: impl FnMut(&Sentence<'_>, Span, Mention) + Send,
) -> Result<(), Error> {
    let reader = job.create_sentence_reader().disable_progress();
    let skip_tokenization = |_: &NormalizedText| Vec::new();
    // Reading is negligible compared with tagging, so a first pass computes the progress total.
    let mut total_chars = 0;
    reader.read_sentences(skip_tokenization, |sentences| {
        let sentences = sentences.iter().filter(|sentence| sentence.is_on_topic);
        total_chars += sentences
            .map(|sentence| sentence.span.len() as u64)
            .sum::<u64>();
        Ok(())
    })?;
    let mut completed_chars = 0;
    reader.read_sentences(skip_tokenization, |sentences| {
        let mut sentences = sentences
            .iter()
            .filter(|sentence| sentence.is_on_topic)
            .peekable();
        while sentences.peek().is_some() {
            job.context
                .report_progress(Activity::Tagging, completed_chars, total_chars)?;
            let (mut batch, batch_end) = (Vec::new(), completed_chars + BATCH_CHARS);
            while let Some(sentence) = sentences.next_if(|_| completed_chars < batch_end) {
                completed_chars += sentence.span.len() as u64;
                batch.push(sentence);
            }
            recognize_batch(&batch, recognizer, &mut visit)?;
        }
        Ok(())
    })
}

fn recognize_batch(
    batch: &[&Sentence<'_>],
    recognizer: &impl EntityRecognizer,
    mut visit: impl FnMut(&Sentence<'_>, Span, Mention),
) -> Result<(), Error> {
    let texts: Vec<_> = batch
        .iter()
        .map(|sentence| sentence.get_original_text(sentence.span))
        .collect();
    let mentions_by_sentence = recognizer
        .find_mentions(&texts)
        .map_err(|error| Error::Recognizer(error.to_diagnostic()))?;
    for (sentence, mentions) in batch.iter().zip(mentions_by_sentence) {
        let offset = sentence.line.to_original(sentence.span).start;
        for mention in mentions {
            let Span { start, end } = mention.entity.span;
            let original_span = Span::new(offset + start, offset + end);
            if let Some(span) = sentence.line.to_normalized(original_span) {
                visit(sentence, span, mention);
            }
        }
    }
    Ok(())
}
