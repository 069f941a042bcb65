//! Distillation: a teacher scores labelled and unlabelled texts, and a student learns from its
//! logits.
//!
//! A few hundred thousand characters are too few to transfer what BERT has learned. The teacher
//! therefore scores several variants of each text: the original, and copies with entities replaced.

use lexsmith_corpus::{AnnotatedText, Corpus};
use lexsmith_task::{Activity, TaskContext};
use lexsmith_text::to_key;
use rustc_hash::FxHashSet;

use super::augmentation::EntityPool;
use super::config::TrainConfig;
use super::example::{ExampleBuilder, TrainingExample};
use super::messages::{TrainingStatus, TrainingWarning};
use super::split::DatasetSplit;
use super::teacher::TeacherModel;
use super::trainer::ModelTrainer;
use super::training_loop::TrainingLoop;
use crate::error::Result;
use crate::heads::ScoredText;
use crate::inference::Tagger;
use crate::random::create_rng;
use crate::weights::TensorStore;

/// The limit on the characters that the teacher scores, over all variants.
const MAX_DISTILLATION_CHARS: usize = 2_500_000;
/// The divisor of the teacher's scores. It exposes the teacher's second choices to the student.
const TEMPERATURE: f32 = 2.0;
const TEXTS_PER_CHUNK: usize = 128;

/// Scores the training texts and a sample of `corpus` with `teacher`, and prepares `student` to
/// learn from the result. `teacher` is consumed, which frees its weights before training.
pub(super) fn prepare_distillation(
    config: &TrainConfig,
    teacher: TeacherModel,
    student: &mut ModelTrainer,
    split: &DatasetSplit,
    corpus: Option<&Corpus>,
    context: &TaskContext,
) -> Result<TrainingLoop> {
    let mut texts = split.train.clone();
    if let Some(corpus) = corpus {
        texts.extend(sample_unlabelled_texts(corpus, split, context)?);
    }
    match texts.len() - split.train.len() {
        0 => context.warn(TrainingWarning::NoUnlabelledText),
        text_count => context.info(TrainingStatus::DistillationSize { text_count }),
    }
    let teacher_weights = TensorStore::open(&teacher.weights_path)?;
    student
        .tagger
        .head
        .load_teacher(&teacher_weights, TEMPERATURE)?;

    let builder = student.as_example_builder();
    let raw_texts = texts.iter().map(|annotated| &annotated.text);
    let char_count: usize = raw_texts.clone().map(|text| text.chars().count()).sum();
    let window_count = raw_texts.map(|text| builder.count_windows(text)).sum();
    let epoch_count = config.compute_epoch_count(window_count);
    let alias_count = (MAX_DISTILLATION_CHARS / char_count.max(1)).clamp(1, epoch_count);

    let mut dataset = DistillationDataset {
        teacher: &teacher.tagger,
        builder,
        text_count: texts.len(),
        labelled_count: split.train.len(),
        alias_count,
        scored_count: 0,
        examples: Vec::new(),
    };
    let entity_pool = dataset.add_original_texts(&mut texts, context)?;
    dataset.add_augmented_texts(&texts, &entity_pool, config.seed, context)?;
    TrainingLoop::new(config, dataset.examples, alias_count, epoch_count)
}

/// Samples distinct lines evenly from `corpus`, except the texts of `split`, which it often
/// includes.
fn sample_unlabelled_texts(
    corpus: &Corpus,
    split: &DatasetSplit,
    context: &TaskContext,
) -> Result<Vec<AnnotatedText>> {
    let mut seen_keys: FxHashSet<_> = [&split.train, &split.dev, &split.test]
        .into_iter()
        .flatten()
        .flat_map(|annotated| annotated.text.lines().map(to_key))
        .collect();
    let (mut texts, mut char_count) = (Vec::new(), 0);
    let total_bytes = corpus.byte_count().max(1);
    for document in corpus.documents() {
        context.check_cancelled()?;
        let document = document?;
        let char_budget = MAX_DISTILLATION_CHARS as u64 * document.bytes_read / total_bytes;
        for line in document.text.lines().filter(|line| !line.trim().is_empty()) {
            if char_count <= char_budget && seen_keys.insert(to_key(line)) {
                char_count += line.chars().count() as u64;
                texts.push(AnnotatedText {
                    text: line.to_owned(),
                    entities: Vec::new(),
                });
            }
        }
    }
    Ok(texts)
}

/// Accumulates the student's examples: variant 0 of every text, then variant 1, and so on.
struct DistillationDataset<'a> {
    teacher: &'a Tagger,
    builder: ExampleBuilder<'a>,
    text_count: usize,
    /// The number of leading texts that have labels.
    labelled_count: usize,
    /// The number of variants of each text, including the original.
    alias_count: usize,
    /// The number of texts added so far, over all variants.
    scored_count: usize,
    examples: Vec<TrainingExample>,
}

impl DistillationDataset<'_> {
    /// Adds variant 0, annotates the unlabelled `texts` with the teacher's predictions, and returns
    /// the entities of all `texts`.
    fn add_original_texts(
        &mut self,
        texts: &mut [AnnotatedText],
        context: &TaskContext,
    ) -> Result<EntityPool> {
        let mut entity_pool = EntityPool::default();
        for chunk in texts.chunks_mut(TEXTS_PER_CHUNK) {
            let remaining_labelled_count = self.labelled_count.saturating_sub(self.scored_count);
            let first_unlabelled = remaining_labelled_count.min(chunk.len());
            let scored_texts = self.add_chunk(chunk, context)?;
            let predictions = self
                .teacher
                .decode_mentions(&scored_texts[first_unlabelled..], &[])?;
            for (annotated, mentions) in chunk[first_unlabelled..].iter_mut().zip(predictions) {
                annotated.entities = mentions.into_iter().map(|mention| mention.entity).collect();
            }
            for (annotated, scored) in chunk.iter().zip(&scored_texts) {
                entity_pool.add_entities(&scored.encoded.text, &annotated.entities);
            }
        }
        Ok(entity_pool)
    }

    fn add_augmented_texts(
        &mut self,
        originals: &[AnnotatedText],
        entity_pool: &EntityPool,
        seed: u64,
        context: &TaskContext,
    ) -> Result<()> {
        let mut rng = create_rng(seed, "rewriting");
        for _ in 1..self.alias_count {
            for chunk in originals.chunks(TEXTS_PER_CHUNK) {
                let augmented_texts: Vec<_> = chunk
                    .iter()
                    .map(|original| entity_pool.replace_entities(original, &mut rng))
                    .collect();
                self.add_chunk(&augmented_texts, context)?;
            }
        }
        Ok(())
    }

    /// Adds the examples of the next `texts`, and returns the teacher's logits for them.
    fn add_chunk(
        &mut self,
        texts: &[AnnotatedText],
        context: &TaskContext,
    ) -> Result<Vec<ScoredText>> {
        let total = (self.alias_count * self.text_count) as u64;
        context.report_progress(Activity::Distilling, self.scored_count as u64, total)?;
        let encoded_texts = texts
            .iter()
            .map(|annotated| self.teacher.preprocessor.encode_text(&annotated.text, &[]))
            .collect();
        let scored_texts = self.teacher.score_texts(encoded_texts, &[], context)?;
        for (annotated, scored) in texts.iter().zip(&scored_texts) {
            let variant_index = self.scored_count / self.text_count;
            let text_index = self.scored_count % self.text_count;
            let has_labels = variant_index == 0 && text_index < self.labelled_count;
            // The student has the teacher's tokens and windows.
            let examples = self.builder.build_examples(annotated, has_labels);
            for (mut example, logits) in examples.into_iter().zip(&scored.window_logits) {
                let softened_logits = logits.iter().map(|logit| logit / TEMPERATURE);
                example.target.teacher_logits = Some(softened_logits.collect());
                example.shard_index = (variant_index + text_index) % self.alias_count;
                self.examples.push(example);
            }
            self.scored_count += 1;
        }
        Ok(scored_texts)
    }
}
