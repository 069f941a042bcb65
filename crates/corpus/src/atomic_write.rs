//! Atomic file replacement: a crash leaves either the old content or the new.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use lexsmith_task::Message;

use crate::error::{Error, IoResultExt};

const BUFFER_BYTES: usize = 64 << 10;

/// The target is a directory, a device or a pipe.
#[derive(Message)]
#[message(code = "corpus-not-regular-file")]
struct NotRegularFile;

/// Calls `write_content` on a temporary file beside `path`, syncs it, and renames it to `path`.
///
/// Missing directories are created, and an existing file keeps its permissions.
///
/// # Errors
///
/// [`Error::Write`] if `path` is not a regular file, or if `write_content` or the file system
/// fails; [`Error::Cancelled`] if `write_content` returns `io::Error::other(Cancelled)`. In either
/// case an existing file is unchanged.
pub fn write_atomically(
    path: &Path,
    write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    replace_file(path, write_content).map_write_error(path)
}

fn replace_file(
    path: &Path,
    write_content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // Canonicalize, so that the target of a symbolic link is replaced and not the link.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old_metadata = fs::metadata(&target).ok();
    if let Some(metadata) = &old_metadata
        && !metadata.is_file()
    {
        return Err(io::Error::other(NotRegularFile.to_diagnostic()));
    }
    let directory = target.parent().unwrap_or(&target);
    fs::create_dir_all(directory)?;
    // `tempfile_in` would create the file with owner-only permissions.
    let temporary = tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
    let mut writer = BufWriter::with_capacity(BUFFER_BYTES, temporary.as_file());
    write_content(&mut writer)?;
    let file = writer.into_inner()?;
    if let Some(metadata) = old_metadata {
        file.set_permissions(metadata.permissions())?;
    }
    file.sync_all()?;
    temporary.persist(&target)?;
    Ok(())
}
