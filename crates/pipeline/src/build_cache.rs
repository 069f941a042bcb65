//! Detection of stale stages, by content and never by modification time.
//!
//! A `run.lock` file beside each output records the digests of the stage's inputs and output.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use lexsmith_corpus::{Corpus, IoResultExt, write_atomically};
use lexsmith_task::TaskContext;
use serde::{Deserialize, Serialize};

use crate::config::ProjectConfig;
use crate::error::Result;

const LOCK_FILE_NAME: &str = "run.lock";

/// A digest of everything that a stage reads.
#[derive(Clone, Default)]
pub(crate) struct InputFingerprint(blake3::Hasher);

impl InputFingerprint {
    /// Starts from the release number, since another release may compute a different output. The
    /// default fingerprint omits it, for an output that is too costly to rebuild at each upgrade.
    pub fn from_release() -> Self {
        Self::default().with_value(&env!("CARGO_PKG_VERSION"))
    }

    /// Covers the documents of `corpus`, and the settings that control how they are read.
    pub fn from_corpus(
        corpus: &Corpus,
        config: &ProjectConfig,
        context: &TaskContext,
    ) -> Result<Self> {
        let fingerprint = Self::from_release().with_files(corpus.files(), context)?;
        Ok(fingerprint.with_value(&(config.encoding, &config.columns)))
    }

    /// Adds the JSON encoding of `value`, which must contain no path.
    pub fn with_value(mut self, value: &impl Serialize) -> Self {
        serde_json::to_writer(&mut self.0, value).expect("a value without paths serializes");
        self.0.update(b"\n");
        self
    }

    /// Adds the extension and content of each file, so moving or renaming one has no effect.
    pub fn with_files(
        self,
        paths: impl IntoIterator<Item: AsRef<Path>>,
        context: &TaskContext,
    ) -> Result<Self> {
        paths.into_iter().try_fold(self, |fingerprint, path| {
            context.check_cancelled()?;
            let path = path.as_ref();
            let extension = path
                .extension()
                .map(|extension| extension.to_string_lossy());
            Ok(fingerprint.with_value(&(extension, hash_file(path)?)))
        })
    }

    fn to_hex(&self) -> String {
        self.0.finalize().to_string()
    }
}

/// The inputs and the output file of one stage of `run`.
pub(crate) struct CachedStage {
    pub name: &'static str,
    pub inputs: InputFingerprint,
    pub output_path: PathBuf,
}

/// An entry of `run.lock`. The output digest reveals that another command has replaced the file.
#[derive(PartialEq, Deserialize, Serialize)]
struct LockEntry {
    inputs: String,
    output: String,
}

impl CachedStage {
    /// Returns whether the output exists and was built from the current inputs.
    pub fn is_up_to_date(&self) -> bool {
        let recorded = self.read_lock_file().remove(self.name);
        recorded.is_some_and(|recorded| {
            self.compute_entry()
                .is_ok_and(|current| current == recorded)
        })
    }

    /// Returns whether the output exists but is not the one that this stage last built.
    pub fn has_external_output(&self) -> bool {
        let recorded = self.read_lock_file().remove(self.name);
        hash_file(&self.output_path)
            .is_ok_and(|digest| recorded.is_none_or(|recorded| recorded.output != digest))
    }

    /// Records that the output was built from the current inputs.
    pub fn record_build(&self) -> Result<()> {
        let mut entries = self.read_lock_file();
        entries.insert(self.name.to_owned(), self.compute_entry()?);
        Ok(write_atomically(&self.lock_path(), |writer| {
            Ok(serde_json::to_writer_pretty(writer, &entries)?)
        })?)
    }

    /// Migrates an entry that release 0.2 wrote for the current inputs, whose digest was
    /// `old_digest`. The output must not be external.
    pub fn migrate_entry(&self, old_digest: blake3::Hash) -> Result<()> {
        match self.read_lock_file().get(self.name) {
            Some(entry) if entry.inputs == old_digest.to_string() => self.record_build(),
            _ => Ok(()),
        }
    }

    fn compute_entry(&self) -> Result<LockEntry> {
        Ok(LockEntry {
            inputs: self.inputs.to_hex(),
            output: hash_file(&self.output_path)?,
        })
    }

    fn lock_path(&self) -> PathBuf {
        self.output_path.with_file_name(LOCK_FILE_NAME)
    }

    /// Reads `run.lock`. A missing or invalid file has no entries, so every stage is stale.
    fn read_lock_file(&self) -> BTreeMap<String, LockEntry> {
        serde_json::from_slice(&fs::read(self.lock_path()).unwrap_or_default()).unwrap_or_default()
    }
}

/// Returns the BLAKE3 digest of the file at `path`, in hexadecimal.
pub(crate) fn hash_file(path: &Path) -> Result<String> {
    let file = File::open(path).map_read_error(path)?;
    Ok(blake3::Hasher::new()
        .update_reader(file)
        .map_read_error(path)?
        .finalize()
        .to_string())
}
