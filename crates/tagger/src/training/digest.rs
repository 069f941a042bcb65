//! The digests that decide whether a checkpoint belongs to the current run.

use std::path::{Path, PathBuf};

use blake3::Hasher;
use serde::Serialize;

use super::config::TrainConfig;
use super::example::TrainingExample;
use super::split::DatasetSplit;
use super::trainer::ModelTrainer;
use crate::error::Result;
use crate::heads::HEAD_PREFIX;

/// Returns a digest of the job's settings and data, in which the lexicon is only `lexicon_path`.
pub(super) fn compute_job_digest(
    config: &TrainConfig,
    lexicon_path: Option<&Path>,
    split: &DatasetSplit,
) -> String {
    let mut hasher = Hasher::new();
    hash_config(&mut hasher, config);
    hash_json(&mut hasher, &(lexicon_path.map(Path::as_os_str), split));
    hasher.finalize().to_string()
}

/// Returns a digest of everything that determines the weights. `trainer` must have its initial
/// ones.
pub(super) fn compute_run_digest(
    config: &TrainConfig,
    trainer: &ModelTrainer,
    split: &DatasetSplit,
    examples: &[TrainingExample],
) -> Result<String> {
    let (preprocessor, mut hasher) = (&trainer.tagger.preprocessor, Hasher::new());
    hash_config(&mut hasher, config);
    let version = env!("CARGO_PKG_VERSION");
    hash_json(
        &mut hasher,
        &(version, &preprocessor.config, &split.train, &split.dev),
    );
    // The head's weights identify the base model of fine-tuning, and are small.
    for named in &trainer.parameters {
        if named.name.starts_with(HEAD_PREFIX) {
            let values = named.parameter.value().flatten_all()?.to_vec1::<f32>()?;
            hasher.update(bytemuck::cast_slice(&values));
        }
    }
    if let Some(lexicon) = &preprocessor.lexicon {
        hasher.update(&lexicon.fingerprint());
    }
    for example in examples {
        if let Some(logits) = &example.target.teacher_logits {
            hasher.update(bytemuck::cast_slice(logits));
        }
    }
    Ok(hasher.finalize().to_string())
}

fn hash_config(hasher: &mut Hasher, config: &TrainConfig) {
    // serde rejects a `Path` that is not UTF-8, but accepts any `OsString`.
    let mut config = config.clone();
    let paths = [config.from.take(), config.teacher.take()];
    let paths = paths.map(|path| path.map(PathBuf::into_os_string));
    hash_json(hasher, &(config, paths));
}

fn hash_json(hasher: &mut Hasher, value: &impl Serialize) {
    serde_json::to_writer(hasher, value).expect("the value has no path and no non-string key");
}

#[cfg(all(test, unix))]
mod tests {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn compute_job_digest_distinguishes_non_utf8_paths() {
        let split = DatasetSplit::new(Vec::new(), Some(Vec::new()), None).unwrap();
        let [first, second] = [b"\xc4\xa3\xd0\xcd", b"\xb4\xca\xbf\xe2"].map(|bytes| {
            let path = Path::new(OsStr::from_bytes(bytes));
            let config = TrainConfig {
                from: Some(path.to_owned()),
                ..TrainConfig::default()
            };
            compute_job_digest(&config, Some(path), &split)
        });
        assert_ne!(first, second);
    }
}
