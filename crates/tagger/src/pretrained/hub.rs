//! Lookup of a pretrained model's files: in a directory, in a cache, or on the Hugging Face Hub.
//!
//! The cache of the official clients, `$HF_HOME/hub`, is only read. Downloads go to
//! `$HF_HOME/lexsmith`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use lexsmith_task::TaskContext;

use super::download::FileDownloader;
use crate::error::{DownloadError, Error, Result};

const DEFAULT_ENDPOINT: &str = "https://huggingface.co";

/// Returns the path of the first of `file_names` that `model` has. `model` is a directory or a
/// repository name. Nothing is downloaded if any of `file_names` is cached.
pub(super) fn resolve_model_file(
    model: &str,
    file_names: &[&str],
    context: &TaskContext,
) -> Result<PathBuf> {
    let directory = Path::new(model);
    if directory.exists() || !is_repository_name(model) {
        return find_first_file(directory, file_names).ok_or_else(|| {
            Error::MissingPretrainedFile {
                directory: directory.to_owned(),
                file_names: file_names.iter().map(|&name| name.to_owned()).collect(),
            }
        });
    }
    let repository = HubRepository::from_env(model)?;
    match repository.find_cached_file(file_names) {
        Some(path) => Ok(path),
        None => repository.download_first_file(file_names, &FileDownloader::from_env(), context),
    }
}

/// Returns whether `model` has the form `name` or `owner/name`. Anything else is a mistyped path,
/// and is not sent to the Hub.
fn is_repository_name(model: &str) -> bool {
    let is_valid_char = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    model.splitn(2, '/').all(|segment| {
        segment.starts_with(|c: char| c.is_ascii_alphanumeric())
            && segment.chars().all(is_valid_char)
    })
}

fn find_first_file(directory: &Path, file_names: &[&str]) -> Option<PathBuf> {
    let mut paths = file_names.iter().map(|name| directory.join(name));
    paths.find(|path| path.is_file())
}

/// The `main` revision of a model on the Hub.
struct HubRepository<'a> {
    name: &'a str,
    endpoint: String,
    cache_root: PathBuf,
}

impl<'a> HubRepository<'a> {
    fn from_env(name: &'a str) -> Result<Self> {
        let cache_root = match env::var("HF_HOME") {
            Ok(directory) => directory.into(),
            Err(_) => {
                let home = env::home_dir().ok_or(Error::UnknownHomeDirectory)?;
                home.join(".cache").join("huggingface")
            }
        };
        Ok(Self {
            name,
            endpoint: env::var("HF_ENDPOINT").unwrap_or_else(|_| DEFAULT_ENDPOINT.to_owned()),
            cache_root,
        })
    }

    /// Returns the repository's directory in the cache `cache_name`.
    fn get_cache_directory(&self, cache_name: &str) -> PathBuf {
        let directory_name = format!("models--{}", self.name.replace('/', "--"));
        self.cache_root.join(cache_name).join(directory_name)
    }

    fn get_download_directory(&self) -> PathBuf {
        self.get_cache_directory("lexsmith")
    }

    fn find_cached_file(&self, file_names: &[&str]) -> Option<PathBuf> {
        find_first_file(&self.get_download_directory(), file_names).or_else(|| {
            let directory = self.get_cache_directory("hub");
            let commit_hash = fs::read_to_string(directory.join("refs").join("main")).ok()?;
            find_first_file(&directory.join("snapshots").join(commit_hash), file_names)
        })
    }

    /// Tries to download each of `file_names` in order, and returns the path of the first success.
    fn download_first_file(
        &self,
        file_names: &[&str],
        downloader: &FileDownloader,
        context: &TaskContext,
    ) -> Result<PathBuf> {
        let mut failures = Vec::new();
        for &file_name in file_names {
            let url = format!("{}/{}/resolve/main/{file_name}", self.endpoint, self.name);
            let path = self.get_download_directory().join(file_name);
            let Err(source) = downloader.download_file(&url, &path, context) else {
                return Ok(path);
            };
            context.check_cancelled()?;
            let file_name = file_name.to_owned();
            failures.push(DownloadError { file_name, source });
        }
        Err(Error::Download {
            model: self.name.to_owned(),
            failures,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_repository_name_rejects_paths() {
        for name in ["bert-base-chinese", "hfl/chinese-bert-wwm", "a_b/c.1"] {
            assert!(is_repository_name(name), "{name}");
        }
        for path in ["./bert", "/bert", "a/b/c", "a/..", "a/", "模型", ""] {
            assert!(!is_repository_name(path), "{path}");
        }
    }

    #[test]
    fn find_cached_file_prefers_download_directory_to_shared_cache() {
        let cache_root = tempfile::tempdir().unwrap();
        let repository = HubRepository {
            name: "tiny/bert",
            endpoint: String::new(),
            cache_root: cache_root.path().to_owned(),
        };
        let create_file = |relative_path: &str, contents: &str| {
            let path = cache_root.path().join(relative_path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, contents).unwrap();
            path
        };
        let find_file = || repository.find_cached_file(&["first", "second"]);

        let shared_path = create_file("hub/models--tiny--bert/snapshots/abc123/first", "");
        assert_eq!(find_file(), None);
        create_file("hub/models--tiny--bert/refs/main", "abc123");
        assert_eq!(find_file(), Some(shared_path));
        let downloaded_path = create_file("lexsmith/models--tiny--bert/second", "");
        assert_eq!(find_file(), Some(downloaded_path));
    }
}
