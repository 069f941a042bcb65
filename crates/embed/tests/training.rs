//! Configuration, determinism and quality of training.

#![cfg(test)]

use std::{assert_matches, fs};

use lexsmith_corpus::{Corpus, CorpusOptions};
use lexsmith_embed::{EmbedConfig, EmbedModel, EmbeddingDiagnostics, Error, TokenizedCorpus};
use lexsmith_lexicon::{Lexicon, Status, Term, Vectors, VectorsBuilder, compute_dot_product};
use lexsmith_task::{Message, TaskContext};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

const TOPIC_COUNT: usize = 30;
const WORDS_PER_TOPIC: usize = 20;

fn tokenize_text(text: &str, terms: &[&str]) -> TokenizedCorpus {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("log.txt");
    fs::write(&path, text).unwrap();
    let context = TaskContext::default();
    let corpus = Corpus::open(&[path], &CorpusOptions::default(), &context).unwrap();
    let terms = terms.iter().map(|&term| Term::new(term, Status::Accepted));
    let lexicon = Lexicon::build(&Vec::from_iter(terms), None).unwrap();
    TokenizedCorpus::from_corpus(&corpus, &lexicon, &context).unwrap()
}

fn train_vectors(text: &str, terms: &[&str], config: &EmbedConfig) -> Result<Vectors, Error> {
    let (vectors, _) = tokenize_text(text, terms).train_vectors(config, &TaskContext::default())?;
    Ok(vectors)
}

/// Generates enough text for several replicas. Each line has words `t{topic}w{index}` of one topic.
fn generate_topical_text() -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let generate_line = |topic| {
        let words = (0..8).map(|_| format!("t{topic}w{} ", rng.random_range(0..WORDS_PER_TOPIC)));
        words.collect::<String>() + "\n"
    };
    let topics = (0..TOPIC_COUNT).cycle().take(12_000);
    topics.map(generate_line).collect()
}

fn create_small_config(model: EmbedModel, epochs: usize, seed: u64) -> EmbedConfig {
    EmbedConfig {
        model,
        dimension: 40,
        epochs: Some(epochs),
        seed,
        ..EmbedConfig::default()
    }
}

/// Returns the topic of the word in `vectors` that is nearest to `query`, except `excluded_word`.
fn find_nearest_topic<'a>(vectors: &'a Vectors, excluded_word: &str, query: &[f32]) -> &'a str {
    let (nearest_word, _) = vectors
        .iter_trained()
        .filter(|&(word, ..)| word != excluded_word)
        .map(|(word, _, vector)| (word, compute_dot_product(vector, query)))
        .max_by(|left, right| left.1.total_cmp(&right.1))
        .unwrap();
    parse_topic(nearest_word)
}

fn parse_topic(word: &str) -> &str {
    word.split_once('w').unwrap().0
}

#[test]
fn config_accepts_gensim_names_and_round_trips() {
    let config: EmbedConfig = toml::from_str("sg = 0\nvector_size = 50\nnegative = 3").unwrap();
    let values = (config.model, config.dimension, config.negatives);
    assert_eq!(values, (EmbedModel::Cbow, 50, 3));
    for config in [config, EmbedConfig::default()] {
        let serialized = toml::to_string(&config).unwrap();
        assert_eq!(toml::from_str(&serialized), Ok(config));
    }
}

#[test]
fn model_rejects_unknown_name() {
    assert_eq!("Skip-Gram".parse(), Ok(EmbedModel::SkipGram));
    let error = "glove".parse::<EmbedModel>().unwrap_err();
    assert_eq!(error.code(), "embed-unknown-model");
    assert!(toml::from_str::<EmbedConfig>("model = 2").is_err());
}

#[test]
fn training_groups_words_by_topic() {
    for model in [EmbedModel::SkipGram, EmbedModel::Cbow] {
        let config = create_small_config(model, 5, 1);
        let vectors = train_vectors(&generate_topical_text(), &[], &config).unwrap();
        assert_eq!(vectors.len(), TOPIC_COUNT * WORDS_PER_TOPIC);
        for (word, _, vector) in vectors.iter_trained() {
            let nearest_topic = find_nearest_topic(&vectors, word, vector);
            assert_eq!(nearest_topic, parse_topic(word));
        }
    }
}

#[test]
fn training_depends_on_seed_but_not_on_thread_count() {
    let text = generate_topical_text();
    for model in [EmbedModel::SkipGram, EmbedModel::Cbow] {
        let compute_fingerprint = |seed, thread_count| {
            let config = create_small_config(model, 2, seed);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count);
            let pool = pool.build().unwrap();
            let vectors = pool.install(|| train_vectors(&text, &[], &config)).unwrap();
            Lexicon::build(&[], Some(&vectors)).unwrap().fingerprint()
        };
        let expected = compute_fingerprint(1, 1);
        assert_eq!(compute_fingerprint(1, 3), expected);
        assert_ne!(compute_fingerprint(2, 1), expected);
    }
}

#[test]
fn training_from_base_vectors_preserves_their_space() {
    let text = generate_topical_text();
    let config = create_small_config(EmbedModel::SkipGram, 5, 1);
    let original = train_vectors(&text, &[], &config).unwrap();
    let is_held_out = |word: &str| word.ends_with("w7");
    let mut builder = VectorsBuilder::new(40);
    builder.push("米饭", &[1.0; 40]);
    for (word, _, vector) in original.iter_trained() {
        if !is_held_out(word) {
            builder.push(word, vector);
        }
    }
    let base_path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    builder.build().save(&base_path).unwrap();

    for lockf in [0.0, EmbedConfig::default().lockf] {
        let config = EmbedConfig {
            from: Some(base_path.to_path_buf()),
            lockf,
            epochs: Some(3),
            seed: 2,
            ..EmbedConfig::default()
        };
        let vectors = train_vectors(&text, &[], &config).unwrap();
        assert_eq!((vectors.len(), vectors.dimension()), (original.len(), 40));
        for (word, _, vector) in vectors.iter_trained() {
            let nearest_topic = find_nearest_topic(&original, word, vector);
            assert_eq!(nearest_topic, parse_topic(word));
            let original_vector = original.get_vector(word).unwrap();
            let cosine = compute_dot_product(vector, original_vector);
            assert!(is_held_out(word) || cosine > 0.9, "{word}");
            let is_frozen = lockf == 0.0 && !is_held_out(word);
            assert_eq!(vector == original_vector, is_frozen, "{word}");
        }
        let error = train_vectors("检查轴承，检查轴承。", &[], &config).err();
        assert_matches!(error, Some(Error::NoSharedWords { .. }));
    }
}

#[test]
fn default_epochs_prevent_collapse_on_small_corpus() {
    let text = Vec::from_iter(generate_topical_text().lines().take(900)).join("\n");
    let is_collapsed = |epochs| {
        let config = EmbedConfig {
            epochs,
            ..EmbedConfig::default()
        };
        let vectors = train_vectors(&text, &[], &config).unwrap();
        let diagnostics = EmbeddingDiagnostics::new(&vectors, &[], None);
        diagnostics.isotropy.is_collapsed
    };
    assert!(is_collapsed(Some(5)));
    assert!(!is_collapsed(None));
}

#[test]
fn uncomposable_terms_are_similar_only_if_they_share_characters() {
    let terms = ["VMC-850", "VMC-855", "啸叫"];
    let text = "检查轴承，更换轴承。\n".repeat(6);
    let vectors = train_vectors(&text, &terms, &EmbedConfig::default()).unwrap();
    let keys = ["vmc-850", "vmc-855", "啸叫"];
    assert!(keys.iter().all(|key| vectors.is_composed(key)));
    let uncomposable_keys = vectors.find_uncomposable_keys(keys.into_iter().chain(["轴"]));
    assert_eq!(uncomposable_keys, keys);
    let [query, similar, unrelated] = keys.map(|key| vectors.get_vector(key).unwrap());
    assert!(compute_dot_product(query, similar) > 0.7);
    assert!(compute_dot_product(query, unrelated).abs() < 0.3);
}

#[test]
fn training_includes_subwords_and_composes_rare_terms() {
    let text = "检查发现闸盘偏摆，更换轴承。\n".repeat(6) + "发现轴承偏摆。";
    // 闸盘 is trained whether or not it is a term itself.
    for extra_term in ["闸盘", "更换"] {
        let terms = ["闸盘偏摆", "轴承偏摆", "闸盘轴承", extra_term];
        let vectors = train_vectors(&text, &terms, &EmbedConfig::default()).unwrap();
        for (key, is_composed) in [
            ("闸盘偏摆", false),
            ("闸盘", false),
            ("轴承偏摆", true),
            ("闸盘轴承", true),
        ] {
            assert!(vectors.get_vector(key).is_some(), "{key}");
            assert_eq!(vectors.is_composed(key), is_composed, "{key}");
        }
    }
}

#[test]
fn training_excludes_nested_terms_that_are_not_subwords() {
    let terms = ["三相变压器", "变压", "消弧线圈", "相变", "线圈"];
    let text = "检查三相变压器，更换消弧线圈。\n".repeat(8);
    let config = create_small_config(EmbedModel::SkipGram, 1, 1);
    let vectors = train_vectors(&text, &terms, &config).unwrap();
    assert_eq!(
        terms.map(|term| vectors.is_composed(term)),
        [false, true, false, true, false]
    );
}

#[test]
fn training_rejects_too_small_vocabulary() {
    let error = train_vectors("更换轴承。", &[], &EmbedConfig::default()).err();
    assert_matches!(error, Some(Error::VocabularyTooSmall { min_count: 2 }));
}

#[test]
fn training_rejects_out_of_range_dimension() {
    let config = EmbedConfig {
        dimension: 1 << 30,
        ..EmbedConfig::default()
    };
    let error = train_vectors("更换轴承。", &[], &config).err().unwrap();
    let diagnostic = json!(error.to_diagnostic());
    assert_eq!(diagnostic["code"], "task-out-of-range");
    assert_eq!(diagnostic["arguments"]["setting"], "embed.dimension");
}

#[test]
fn training_stops_when_cancelled() {
    let corpus = tokenize_text(&"检查轴承，更换轴承。\n".repeat(6), &[]);
    let context = TaskContext::default();
    context.cancel();
    let result = corpus.train_vectors(&EmbedConfig::default(), &context);
    assert_matches!(result.err(), Some(Error::Cancelled(_)));
}
