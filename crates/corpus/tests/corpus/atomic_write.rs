//! Atomic file replacement, and paths in I/O errors.

use std::{assert_matches, fs, io};

use lexsmith_corpus::{Error, IoResultExt, write_atomically};
use lexsmith_task::{Cancelled, Message};

use crate::fixture::TestDirectory;

#[test]
fn write_atomically_creates_missing_directories() {
    let directory = TestDirectory::new();
    let path = directory.path().join("a/b/c.txt");
    write_atomically(&path, |writer| writer.write_all(b"new")).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
}

#[test]
fn write_atomically_leaves_only_the_old_file_after_failure() {
    let directory = TestDirectory::new();
    let path = directory.write_file("a.tsv", "old");
    let write_then_fail = |error: io::Error| {
        write_atomically(&path, |writer| writer.write_all(b"new").and(Err(error)))
    };
    assert_matches!(
        write_then_fail(io::ErrorKind::StorageFull.into()),
        Err(Error::Write { .. })
    );
    assert_matches!(
        write_then_fail(io::Error::other(Cancelled)),
        Err(Error::Cancelled(_))
    );
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
}

#[test]
fn write_atomically_rejects_a_directory() {
    let directory = TestDirectory::new();
    let error = write_atomically(directory.path(), |_| Ok(())).unwrap_err();
    assert!(
        error
            .to_diagnostic()
            .contains_code("corpus-not-regular-file")
    );
}

#[test]
fn map_read_error_attaches_the_path() {
    let directory = TestDirectory::new();
    let path = directory.path().join("missing.txt");
    let error = fs::read(&path).map_read_error(&path).unwrap_err();
    let json = serde_json::to_value(error.to_diagnostic()).unwrap();
    assert_eq!(json["arguments"]["path"], path.to_str().unwrap());
    assert_eq!(json["arguments"]["source"]["code"], "task-io-not-found");
}
