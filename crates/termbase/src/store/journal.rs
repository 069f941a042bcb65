//! `votes.tsv`: the append-only journal of all decisions.
//!
//! A revision consists of its records and a `commit` line; records without one are discarded. A
//! `saved` line follows after `terms.tsv` has been replaced. If `terms.tsv` does not name its
//! revision, that line distinguishes a crash from a manual edit.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use lexsmith_corpus::IoResultExt;
use lexsmith_lexicon::{Status, Term};

use super::record::{JournalAction, JournalRecord};
use super::vote::Vote;
use crate::error::Error;

/// The header of every format version. Version 2 adds the actions `withdraw` and `restore`, and
/// version 3 adds `undo`. An earlier release reports an unknown action as an error.
const HEADER: &str =
    "revision\ttime\taction\treviewer\tseen\tterm\tstatus\ttype\tcanonical\tsource\tnote";
const COLUMN_COUNT: usize = 11;
const COMMIT_MARKER: &str = "commit";
const SAVED_MARKER: &str = "saved";

/// The result of reading a journal.
#[derive(Default)]
pub(super) struct CommittedRecords {
    /// Whether the records follow the cached contents, instead of starting at the first revision.
    pub is_incremental: bool,
    /// The records that have been written to `terms.tsv`.
    pub saved: Vec<JournalRecord>,
    /// The later records, which `terms.tsv` may lack.
    pub unsaved: Vec<JournalRecord>,
    /// Whether the file ends with an incomplete write.
    pub has_torn_write: bool,
}

/// The open journal. Its file lock protects the whole store, and is released on drop.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// The contents, up to the end of the last complete write.
    bytes: Vec<u8>,
}

impl Journal {
    /// Opens or creates the journal, and blocks until it has the exclusive lock.
    pub fn open_exclusive(path: PathBuf) -> Result<Self, Error> {
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_write_error(&path)?;
        file.lock().map_write_error(&path)?;
        Ok(Self::new(path, file))
    }

    /// Opens the journal read-only if it exists, and blocks until it has a shared lock.
    pub fn open_shared(path: PathBuf) -> Result<Option<Self>, Error> {
        let file = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            result => result.map_read_error(&path)?,
        };
        file.lock_shared().map_read_error(&path)?;
        Ok(Some(Self::new(path, file)))
    }

    fn new(path: PathBuf, file: File) -> Self {
        let bytes = Vec::new();
        Self { path, file, bytes }
    }

    /// Reads the records after `cached_bytes`, or all records if that is not a prefix of the file.
    pub fn read_records(&mut self, cached_bytes: &[u8]) -> Result<CommittedRecords, Error> {
        self.file
            .read_to_end(&mut self.bytes)
            .map_read_error(&self.path)?;
        let start_offset = if self.bytes.starts_with(cached_bytes) {
            cached_bytes.len()
        } else {
            0
        };
        let (records, end_offset) = self.parse_records(start_offset)?;
        self.bytes.truncate(end_offset);
        Ok(records)
    }

    /// Returns the committed records up to and including `revision`. Requires an earlier call to
    /// [`read_records`](Self::read_records).
    pub fn parse_records_until(&self, revision: u64) -> Result<Vec<JournalRecord>, Error> {
        let (CommittedRecords { saved, unsaved, .. }, _) = self.parse_records(0)?;
        let records = saved.into_iter().chain(unsaved);
        Ok(Vec::from_iter(
            records.filter(|record| record.revision <= revision),
        ))
    }

    /// Releases the lock, and returns the contents.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Appends `records` as `revision`, atomically and durably.
    pub fn append_revision(
        &mut self,
        revision: u64,
        records: &[JournalRecord],
    ) -> Result<(), Error> {
        let time = format_current_time();
        let mut lines = if self.bytes.is_empty() {
            format!("{HEADER}\n")
        } else {
            String::new()
        };
        for JournalRecord { action, vote, .. } in records {
            lines += &format!(
                "{revision}\t{time}\t{}\t{}\t{}\t{}\n",
                action.name(),
                vote.reviewer,
                vote.seen_revision,
                vote.term.to_cells().join("\t"),
            );
        }
        lines += &format_marker(revision, COMMIT_MARKER);
        self.append_lines(&lines)?;
        Ok(self.file.sync_all().map_write_error(&self.path)?)
    }

    /// Records that `terms.tsv` is at `revision`. No sync is needed: if the line is lost,
    /// `terms.tsv` is only written again.
    pub fn mark_saved(&mut self, revision: u64) -> Result<(), Error> {
        self.append_lines(&format_marker(revision, SAVED_MARKER))
    }

    /// Truncates the file after the last complete write.
    pub fn truncate_torn_write(&mut self) -> Result<(), Error> {
        let byte_count = self.bytes.len() as u64;
        Ok(self.file.set_len(byte_count).map_write_error(&self.path)?)
    }

    fn append_lines(&mut self, lines: &str) -> Result<(), Error> {
        self.file
            .seek(SeekFrom::Start(self.bytes.len() as u64))
            .and_then(|_| self.file.write_all(lines.as_bytes()))
            .map_write_error(&self.path)?;
        self.bytes.extend_from_slice(lines.as_bytes());
        Ok(())
    }

    /// Returns the records from `start_offset` onwards, and the end offset of the last complete
    /// write.
    fn parse_records(&self, start_offset: usize) -> Result<(CommittedRecords, usize), Error> {
        let create_error = |offset: usize| Error::CorruptJournal {
            path: self.path.clone(),
            line: self.bytes[..offset].split(|&byte| byte == b'\n').count(),
        };
        let mut records = CommittedRecords {
            is_incremental: start_offset > 0,
            ..CommittedRecords::default()
        };
        let mut uncommitted = Vec::new();
        let mut first_invalid_offset = None;
        let (mut next_offset, mut end_offset) = (start_offset, start_offset);
        for line in self.bytes[start_offset..].split_inclusive(|&byte| byte == b'\n') {
            let line_offset = next_offset;
            next_offset += line.len();
            let Some(line) = line.strip_suffix(b"\n") else {
                break;
            };
            let text = str::from_utf8(line).map(|text| text.trim_matches(['\r', '\u{feff}']));
            match text {
                Ok(HEADER | "") => continue,
                _ if line_offset == 0 => return Err(create_error(line_offset)),
                _ => {}
            }
            match (text.ok().and_then(parse_line), first_invalid_offset) {
                (Some(JournalLine::Record(record)), _) => uncommitted.push(record),
                // An invalid line is a torn write, unless a marker follows it.
                (None, _) => _ = first_invalid_offset.get_or_insert(line_offset),
                (Some(_), Some(invalid_offset)) => return Err(create_error(invalid_offset)),
                (Some(marker), None) => {
                    records.unsaved.append(&mut uncommitted);
                    if matches!(marker, JournalLine::Saved) {
                        records.saved.append(&mut records.unsaved);
                    }
                    end_offset = next_offset;
                }
            }
        }
        records.has_torn_write = end_offset < self.bytes.len();
        Ok((records, end_offset))
    }
}

fn format_current_time() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}

/// Formats a marker line with [`COLUMN_COUNT`] cells, so that other tools can read the journal as
/// a table.
fn format_marker(revision: u64, marker: &str) -> String {
    let time = format_current_time();
    format!("{revision}\t{time}\t{marker}\t\t\t\t\t\t\t\t\n")
}

enum JournalLine {
    Record(JournalRecord),
    Commit,
    Saved,
}

fn parse_line(line: &str) -> Option<JournalLine> {
    let mut cells = line.split('\t');
    // Editors strip trailing tabs, so a missing cell counts as empty.
    let cells: [&str; COLUMN_COUNT] = std::array::from_fn(|_| cells.next().unwrap_or_default());
    let [revision, _time, action, reviewer, seen, term_cells @ ..] = cells;
    let [_, status, ..] = term_cells;
    let revision = revision.parse::<u32>().ok()?.into();
    Some(match action {
        COMMIT_MARKER => JournalLine::Commit,
        SAVED_MARKER => JournalLine::Saved,
        _ => JournalLine::Record(JournalRecord {
            revision,
            action: JournalAction::from_name(action)?,
            vote: Vote {
                reviewer: reviewer.to_owned(),
                seen_revision: seen.parse().ok()?,
                term: Term::from_cells(term_cells, Status::parse(status)?),
            },
        }),
    })
}
