//! Training: from a [`TrainingJob`] to a model directory.

mod activation_cache;
mod augmentation;
mod checkpoint;
mod config;
mod digest;
mod distillation;
mod entity_keys;
mod estimate;
mod example;
mod fine_tuning;
mod initialize;
mod job;
mod lexicon_dropout;
mod messages;
#[cfg(test)]
mod pytorch_tests;
mod run;
mod split;
mod teacher;
mod trainer;
mod training_loop;
mod validation;

pub use self::config::{EncoderKind, TrainConfig, TrainingRecipe};
pub use self::estimate::estimate_training_time;
pub use self::job::{TrainingJob, TrainingReport};
pub use self::run::train_model;
pub use self::split::DatasetSplit;
pub use self::validation::check_datasets;
