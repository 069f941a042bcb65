//! The model that training starts from: a pretrained BERT, a new BiLSTM, a student or a base model.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lexsmith_corpus::AnnotatedText;
use lexsmith_lexicon::Lexicon;
use lexsmith_task::TaskContext;
use lexsmith_text::{NormalizedText, flatten_entities, to_key};

use super::config::{EncoderKind, TrainConfig, TrainingRecipe};
use super::fine_tuning::load_base_model;
use super::teacher::TeacherModel;
use crate::config::{
    AdapterConfig, EncoderArchitecture, EncoderConfig, FORMAT_VERSION, HeadKind, MAX_ENTITY_TYPES,
    ModelConfig,
};
use crate::error::{DatasetError, Error, Result, TrainConfigError};
use crate::preprocessing::{Preprocessor, TokenVocabulary, to_char_span, to_token_span};
use crate::pretrained::PretrainedEncoder;
use crate::weights::TensorStore;

const BILSTM_HIDDEN_SIZE: usize = 256;
const DEFAULT_BILSTM_LAYERS: usize = 2;
const DEFAULT_STUDENT_LAYERS: usize = 4;
/// Word pieces are disabled if a larger fraction of the entities starts or ends inside one.
const MAX_MISALIGNED_ENTITY_RATIO: f64 = 0.002;

/// Returns the preprocessor of the new model, and the weights that it does not initialize randomly.
/// If `config.from` is set, `config` takes the architecture of that model.
pub(super) fn initialize_model(
    config: &mut TrainConfig,
    train: &[AnnotatedText],
    lexicon: Option<Arc<Lexicon>>,
    teacher: Option<&TeacherModel>,
    context: &TaskContext,
) -> Result<(Preprocessor, TensorStore)> {
    config.validate()?;
    let entity_types = collect_entity_types(train)?;
    let (mut preprocessor, weights) = if let Some(directory) = &config.from {
        let (preprocessor, weights) = load_base_model(directory, entity_types, lexicon)?;
        config.inherit_architecture(&preprocessor.config);
        (preprocessor, weights)
    } else {
        let (model_config, vocabulary, weights) = match (teacher, config.encoder) {
            (Some(teacher), _) => create_student(config.encoder, &entity_types, teacher)?,
            (None, EncoderKind::Bert) => load_bert(config, entity_types, train, context)?,
            (None, EncoderKind::Bilstm) => create_bilstm(entity_types, train),
        };
        let preprocessor = Preprocessor {
            config: model_config,
            vocabulary,
            lexicon,
        };
        (preprocessor, weights)
    };

    let model_config = &mut preprocessor.config;
    model_config.format_version = FORMAT_VERSION;
    model_config.head = config.head;
    model_config.encoder.layer_count = resolve_layer_count(config, model_config.encoder)?;
    model_config.adapter = preprocessor.lexicon.as_ref().map(|lexicon| AdapterConfig {
        depth: config.get_adapter_depth(),
        vector_dimension: lexicon.dimension(),
        type_count: lexicon.entity_types().len(),
        is_paper_variant: config.recipe == TrainingRecipe::Paper,
    });
    model_config
        .validate()
        .map_err(|reason| Error::InvalidModelSizes { reason })?;
    Ok((preprocessor, weights))
}

fn collect_entity_types(train: &[AnnotatedText]) -> Result<Vec<String>, DatasetError> {
    let entities = train.iter().flat_map(|text| &text.entities);
    let entity_types: BTreeSet<_> = entities.map(|entity| &entity.label).collect();
    match entity_types.len() {
        0 => Err(DatasetError::NoEntities),
        1..=MAX_ENTITY_TYPES => Ok(entity_types.into_iter().cloned().collect()),
        type_count => Err(DatasetError::TooManyTypes {
            type_count,
            max: MAX_ENTITY_TYPES,
        }),
    }
}

fn resolve_layer_count(
    config: &TrainConfig,
    encoder: EncoderConfig,
) -> Result<usize, TrainConfigError> {
    let layer_count = match (config.layers, &config.teacher) {
        (Some(layer_count), _) => layer_count,
        (None, Some(_)) if encoder.is_bert() => DEFAULT_STUDENT_LAYERS.min(encoder.layer_count),
        (None, _) => encoder.layer_count,
    };
    if encoder.is_bert() && layer_count > encoder.layer_count {
        return Err(TrainConfigError::TooManyBertLayers {
            layer_count,
            max: encoder.layer_count,
        });
    }
    config.validate_depths(layer_count)?;
    Ok(layer_count)
}

fn load_bert(
    config: &TrainConfig,
    entity_types: Vec<String>,
    train: &[AnnotatedText],
    context: &TaskContext,
) -> Result<(ModelConfig, TokenVocabulary, TensorStore)> {
    let bert = PretrainedEncoder::open(config.get_bert_name(), context)?;
    let model_config = ModelConfig {
        uses_word_pieces: config.recipe == TrainingRecipe::Default
            && are_labels_aligned_with_word_pieces(train, &bert.vocabulary),
        ..ModelConfig::new(bert.config, entity_types)
    };
    Ok((model_config, bert.vocabulary, bert.weights))
}

/// Returns whether nearly all entities of `train` start and end at word piece boundaries. Word
/// pieces give fewer tokens, but cannot separate a part number from a quantity that follows it.
fn are_labels_aligned_with_word_pieces(
    train: &[AnnotatedText],
    vocabulary: &TokenVocabulary,
) -> bool {
    let (mut misaligned_count, mut entity_count) = (0, 0);
    for annotated in train {
        let text = NormalizedText::new(annotated.text.as_str());
        let tokens = vocabulary.tokenize(text.chars(), true);
        let entities = flatten_entities(annotated.entities.clone()).into_iter();
        for span in entities.filter_map(|entity| text.to_normalized(entity.span)) {
            let covered_span = to_char_span(&tokens[to_token_span(&tokens, span).range()]);
            misaligned_count += u32::from(covered_span != span);
            entity_count += 1;
        }
    }
    f64::from(misaligned_count) <= MAX_MISALIGNED_ENTITY_RATIO * f64::from(entity_count)
}

fn create_bilstm(
    entity_types: Vec<String>,
    train: &[AnnotatedText],
) -> (ModelConfig, TokenVocabulary, TensorStore) {
    let mut char_counts = BTreeMap::new();
    for annotated in train {
        for c in to_key(&annotated.text).chars() {
            *char_counts.entry(c).or_insert(0) += 1;
        }
    }
    // Characters that occur once map to `[UNK]`, so that its embedding is trained too.
    char_counts.retain(|_, count| *count > 1);
    let vocabulary = TokenVocabulary::from_chars(char_counts.into_keys());
    let encoder = create_bilstm_config(vocabulary.tokens().len());
    let model_config = ModelConfig::new(encoder, entity_types);
    (model_config, vocabulary, TensorStore::default())
}

fn create_bilstm_config(vocabulary_size: usize) -> EncoderConfig {
    EncoderConfig {
        vocabulary_size,
        hidden_size: BILSTM_HIDDEN_SIZE,
        layer_count: DEFAULT_BILSTM_LAYERS,
        layer_norm_epsilon: 1e-5,
        architecture: EncoderArchitecture::Bilstm,
    }
}

/// Creates a student with the vocabulary, window size and entity types of `teacher`, so that the
/// logits of the two have the same shape.
fn create_student(
    encoder_kind: EncoderKind,
    entity_types: &[String],
    teacher: &TeacherModel,
) -> Result<(ModelConfig, TokenVocabulary, TensorStore)> {
    let Preprocessor {
        config, vocabulary, ..
    } = &teacher.tagger.preprocessor;
    let mut entity_types = entity_types.iter();
    if let Some(name) = entity_types.find(|name| !config.entity_types.contains(name)) {
        return Err(Error::TypeUnknownToTeacher {
            entity_type: name.clone(),
        });
    }
    if config.head == HeadKind::Softmax {
        return Err(Error::SoftmaxTeacher);
    }
    let (encoder, weights) = match encoder_kind {
        EncoderKind::Bilstm => (
            create_bilstm_config(config.encoder.vocabulary_size),
            teacher.project_token_embeddings(BILSTM_HIDDEN_SIZE)?,
        ),
        EncoderKind::Bert if config.encoder.is_bert() => {
            (config.encoder, teacher.load_backbone_weights()?)
        }
        EncoderKind::Bert => return Err(Error::BilstmTeacher),
    };
    let model_config = ModelConfig {
        encoder,
        ..config.clone()
    };
    Ok((model_config, vocabulary.clone(), weights))
}
