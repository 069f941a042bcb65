//! Temporary projects, and contexts that record or cancel.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use lexsmith_pipeline::tagger::InferenceOptions;
use lexsmith_pipeline::task::{Activity, Diagnostic, Event, Message};
use lexsmith_pipeline::{Project, TaggingModel, TaskContext};
use tempfile::TempDir;

/// A model that finds 齿轮 (FLN) and 断裂 (FPN) in [`MODEL_TEXT`].
pub const MODEL_PATH: &str = "tests/formats/model-v1/bert";
pub const MODEL_TEXT: &str = "正常。齿轮断裂正常";
/// A tiny pretrained BERT.
pub const BERT_PATH: &str = "tests/peers/fixture/bert";
/// A casebook with one case.
pub const CASEBOOK: &str = "例1.主轴不转\n故障现象：配FANUC O-TD的车床，主轴不转。\n\
                            分析及处理过程：发现皮带断裂，更换皮带后恢复正常。\n";
/// Two labelled texts, as JSON Lines.
pub const LABELS: &str = "{\"text\": \"主轴断裂\", \"label\": [[0, 2, \"FLN\"]]}\n\
                          {\"text\": \"齿轮抖动\", \"label\": [[0, 2, \"FLN\"]]}\n";

/// Resolves `path` against the root of the repository.
pub fn resolve_repository_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

pub fn open_model() -> TaggingModel {
    let directory = resolve_repository_path(MODEL_PATH);
    TaggingModel::open(directory, InferenceOptions::default()).unwrap()
}

pub fn list_codes(diagnostics: &[Diagnostic]) -> Vec<&'static str> {
    diagnostics.iter().map(Message::code).collect()
}

/// A directory that is deleted on drop. Each `name` is a path relative to it.
pub struct TestDirectory(TempDir);

impl TestDirectory {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Creates a directory with a lexicon in `lex`, whose corpus is `log.txt`.
    pub fn with_lexicon() -> Self {
        let directory = Self::new();
        directory.write_file(
            "lex/terms.tsv",
            "term\tstatus\ttype\n闸盘\taccepted\tFLN\n天轮\tauto\t\n进行\trejected\t\n",
        );
        directory.write_file(
            "lex/lexicon.toml",
            "corpus = [\"../log.txt\"]\n[embed]\nepochs = 2\ndimension = 8\n",
        );
        directory.write_file("log.txt", "检查发现闸盘偏摆，更换天轮轴承。\n".repeat(8));
        directory
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn resolve_path(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    /// Opens the lexicon directory `lex`.
    pub fn open_project(&self) -> Project {
        Project::open(self.resolve_path("lex")).unwrap()
    }

    pub fn read_bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.resolve_path(name)).unwrap()
    }

    /// Writes the file `name`, creating its parent directories, and returns its path.
    pub fn write_file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.resolve_path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Copies the files in the repository's directory `source` to the directory `name`.
    pub fn copy_from_repository(&self, source: &str, name: &str) {
        for entry in resolve_repository_path(source).read_dir().unwrap() {
            let entry = entry.unwrap();
            let name = format!("{name}/{}", entry.file_name().display());
            self.write_file(&name, fs::read(entry.path()).unwrap());
        }
    }

    /// Returns the digest of every file, keyed by its path.
    pub fn hash_files(&self) -> BTreeMap<PathBuf, blake3::Hash> {
        let (mut digests, mut pending_directories) =
            (BTreeMap::new(), vec![self.path().to_owned()]);
        while let Some(directory) = pending_directories.pop() {
            for entry in directory.read_dir().unwrap() {
                let path = entry.unwrap().path();
                if path.is_dir() {
                    pending_directories.push(path);
                } else {
                    let digest = blake3::hash(&fs::read(&path).unwrap());
                    digests.insert(path, digest);
                }
            }
        }
        digests
    }
}

/// The fields of an [`Event::Progress`].
#[derive(Clone, Copy, Debug)]
pub struct ProgressEvent {
    pub activity: Activity,
    pub completed: u64,
    pub total: u64,
}

/// A context that records its progress events, and can cancel itself at one of them.
pub struct ProgressRecorder {
    pub context: TaskContext,
    events: Arc<Mutex<Vec<ProgressEvent>>>,
}

impl ProgressRecorder {
    /// Calls `should_cancel` with the index and the fields of each progress event.
    pub fn new(
        should_cancel: impl Fn(usize, ProgressEvent) -> bool + Send + Sync + 'static,
    ) -> Self {
        let context_cell = Arc::new(OnceLock::<TaskContext>::new());
        let events = Arc::new(Mutex::new(Vec::new()));
        let context = TaskContext::with_observer({
            let (context_cell, events) = (Arc::clone(&context_cell), Arc::clone(&events));
            move |event| {
                if let Event::Progress {
                    activity,
                    completed,
                    total,
                } = event
                {
                    let event = ProgressEvent {
                        activity,
                        completed,
                        total,
                    };
                    let mut events = events.lock().unwrap();
                    if should_cancel(events.len(), event) {
                        context_cell.wait().cancel();
                    }
                    events.push(event);
                }
            }
        });
        Self {
            context: context_cell.get_or_init(|| context).clone(),
            events,
        }
    }

    /// Returns a recorder that cancels when `activity` first reports completed work.
    pub fn with_cancellation_during(activity: Activity) -> Self {
        Self::new(move |_, event| event.activity == activity && event.completed > 0)
    }

    pub fn list_events(&self) -> Vec<ProgressEvent> {
        self.events.lock().unwrap().clone()
    }
}
