//! Reading of the JSON Lines that `lexsmith cases` writes.

use std::path::Path;

use lexsmith_cases::FaultCase;
use lexsmith_corpus::{Encoding, LineReader, is_table};
use lexsmith_task::{Activity, TaskContext};

use crate::error::{CaseParseError, Error};
use crate::graph::FaultGraph;

const LINES_PER_PROGRESS_REPORT: usize = 1024;

impl FaultGraph {
    /// Adds the cases in the JSON Lines file at `path`, or in standard input if there is none.
    ///
    /// # Errors
    ///
    /// If the input cannot be read, has no case or has a line that is not one, or if `context` is
    /// cancelled. The cases before that line stay in the graph.
    pub fn read_cases(
        &mut self,
        path: Option<&Path>,
        encoding: Option<Encoding>,
        context: &TaskContext,
    ) -> Result<(), Error> {
        if path.is_some_and(is_table) {
            return Err(Error::NoCases { path: path.into() });
        }
        let mut reader = LineReader::open(path, encoding)?;
        let file_size = path.and_then(|path| Some(path.metadata().ok()?.len()));
        let mut byte_count = 0;
        let mut has_cases = false;
        while let Some(line) = reader.next().transpose()? {
            byte_count += line.len() as u64 + 1;
            match file_size {
                // The decoded text is longer than a compressed or GBK file.
                Some(size)
                    if reader
                        .line_number()
                        .is_multiple_of(LINES_PER_PROGRESS_REPORT) =>
                {
                    context.report_progress(Activity::Reading, byte_count.min(size), size)?;
                }
                _ => context.check_cancelled()?,
            }
            // Concatenated files keep their byte order marks.
            let json = line.trim_start_matches('\u{FEFF}').trim();
            if !json.is_empty() {
                let case = parse_case(json).map_err(|reason| Error::InvalidCase {
                    path: path.into(),
                    line: reader.line_number(),
                    reason,
                })?;
                self.add_case(case);
                has_cases = true;
            }
        }
        has_cases.ok_or_else(|| Error::NoCases { path: path.into() })
    }
}

fn parse_case(json: &str) -> Result<FaultCase, CaseParseError> {
    json.starts_with('{').ok_or(CaseParseError::NotAnObject)?;
    let case: FaultCase = serde_json::from_str(json).map_err(|error| {
        // The parser gets a single line, so the line number in its message is always 1.
        let location = format!(" at line 1 column {}", error.column());
        CaseParseError::InvalidJson {
            byte_offset: error.column(),
            detail: error.to_string().trim_suffix(&location).to_owned(),
        }
    })?;
    // Unknown keys are ignored, so any other JSON object would parse as an empty case.
    let texts = [&case.title, &case.device, &case.symptom, &case.analysis];
    let has_content = texts.iter().any(|text| !text.is_empty()) || !case.sections.is_empty();
    has_content.then_some(case).ok_or(CaseParseError::NoContent)
}
