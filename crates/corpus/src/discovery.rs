//! Recursive search for the files of a corpus.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use lexsmith_task::TaskContext;
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, IoResultExt};
use crate::options::ExclusionFilter;

pub(crate) struct DiscoveredFile {
    pub path: PathBuf,
    /// The path relative to the searched directory, with `/` as the separator. For a file that was
    /// given directly, it is the file name.
    pub display_name: String,
}

impl DiscoveredFile {
    fn from_entry(entry: DirEntry) -> Self {
        let components = Vec::from_iter(entry.path().iter().map(|name| name.to_string_lossy()));
        Self {
            display_name: components[components.len() - entry.depth().max(1)..].join("/"),
            path: entry.into_path(),
        }
    }
}

/// Returns the files in or below `roots`, in a deterministic order. A file that is reachable by
/// several paths is returned once.
pub(crate) fn discover_files(
    roots: &[PathBuf],
    exclusion: Option<&dyn ExclusionFilter>,
    context: &TaskContext,
) -> Result<Vec<DiscoveredFile>, Error> {
    let is_ignored = |path: &Path| {
        is_hidden_or_lock_file(path) || exclusion.is_some_and(|filter| filter.is_ignored(path))
    };
    let mut files = Vec::new();
    let mut visited_paths = HashSet::new();
    for root in roots {
        let walker = WalkDir::new(root).follow_links(true).sort_by_file_name();
        let entries = walker
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry.path()));
        for entry in entries {
            context.check_cancelled()?;
            let entry = match entry {
                Ok(entry) => entry,
                // A link to an ancestor directory leads only to files that are visited anyway.
                Err(error) if error.loop_ancestor().is_some() => continue,
                Err(error) => {
                    return Err(Error::Read {
                        path: error.path().unwrap_or(root).into(),
                        source: error.into_io_error().unwrap_or(io::ErrorKind::Other.into()),
                    });
                }
            };
            let path = entry.path();
            if entry.file_type().is_file()
                && visited_paths.insert(path.canonicalize().map_read_error(path)?)
            {
                files.push(DiscoveredFile::from_entry(entry));
            }
        }
    }
    Ok(files)
}

/// Returns whether `path` is hidden, or is the lock file of an open Office document.
fn is_hidden_or_lock_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.starts_with("~$")
}
