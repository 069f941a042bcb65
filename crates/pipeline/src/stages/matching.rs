//! The `match` and `segment` stages, which apply a lexicon to a stream of records.

use std::io::Write;
use std::path::Path;

use lexsmith_lexicon::{EntityType, Lexicon, Segmenter, UNTYPED_LABEL};
use lexsmith_task::{Activity, Message, TaskContext};
use lexsmith_text::NormalizedText;

use crate::error::Result;
use crate::lexicon_source::LexiconSource;
use crate::records::{RecordInput, RecordOutput, StreamSummary};
use crate::report::{Report, start_stage};

/// The options of [`LexiconSource::match_records`].
#[derive(Clone, Debug, Default)]
pub struct MatchOptions {
    /// The source of the records.
    pub input: RecordInput,
    /// The output format.
    pub output: RecordOutput,
    /// Whether to output nested matches as well as the longest.
    pub include_nested: bool,
}

#[derive(Message)]
#[message(code = "pipeline-match-no-terms")]
struct NoTermsWarning<'a> {
    path: &'a Path,
}

impl LexiconSource {
    /// Writes each record of `options.input`, with the terms that it contains, to `writer`.
    ///
    /// # Errors
    ///
    /// If the lexicon or the input is invalid, or `writer` fails.
    pub fn match_records(
        &self,
        options: &MatchOptions,
        writer: impl Write,
        context: &TaskContext,
    ) -> Result<Report<StreamSummary>> {
        let context = &start_stage(context)?;
        let lexicon = self.load_for_matching(context)?;
        if lexicon.term_count() == 0 {
            context.warn(NoTermsWarning { path: self.path() });
        }
        let mut writer =
            options
                .output
                .open_writer(writer, &self.list_labels(&lexicon), context)?;
        let summary = options.input.render_in_parallel(
            Activity::Matching,
            &mut writer,
            context,
            |record, buffer| {
                let text = NormalizedText::new(record.text.as_str());
                let matches = if options.include_nested {
                    lexicon.match_all_terms(&text)
                } else {
                    lexicon.match_longest_terms(&text)
                };
                let mentions: Vec<_> = matches
                    .iter()
                    .map(|&term_match| lexicon.create_mention(&text, term_match))
                    .collect();
                options
                    .output
                    .format
                    .render_record(record, &mentions, buffer)
            },
        )?;
        writer.finish()?;
        Ok(Report::new(summary, context))
    }

    /// Writes each record of `input` to `writer` as a line of words, keeping terms whole.
    ///
    /// Tabs separate the words, since a term may contain a space. Whitespace inside a word is
    /// written as a space.
    ///
    /// # Errors
    ///
    /// If the lexicon or the input is invalid, or `writer` fails.
    pub fn segment_records(
        &self,
        input: &RecordInput,
        mut writer: impl Write,
        context: &TaskContext,
    ) -> Result<Report<StreamSummary>> {
        let context = &start_stage(context)?;
        let segmenter = Segmenter::new(&self.load_for_matching(context)?);
        let summary = input.render_in_parallel(
            Activity::Segmenting,
            &mut writer,
            context,
            |record, buffer| {
                let text = NormalizedText::new(record.text.as_str());
                for (index, span) in segmenter.segment(&text).into_iter().enumerate() {
                    buffer.extend((index > 0).then_some(b'\t'));
                    let word = text.slice(text.to_original(span));
                    buffer.extend(word.bytes().map(|byte| {
                        if byte.is_ascii_whitespace() {
                            b' '
                        } else {
                            byte
                        }
                    }));
                }
                buffer.push(b'\n');
                Ok(())
            },
        )?;
        writer.flush()?;
        Ok(Report::new(summary, context))
    }

    /// Lists the declared entity types, then the other labels that a match in `lexicon` can have.
    fn list_labels(&self, lexicon: &Lexicon) -> Vec<EntityType> {
        let mut labels = self.get_declared_types().to_vec();
        let untyped_label = lexicon.has_untyped_terms().then_some(UNTYPED_LABEL);
        for name in lexicon
            .entity_types()
            .iter()
            .map(String::as_str)
            .chain(untyped_label)
        {
            if !labels.iter().any(|label| label.name() == name) {
                labels.push(EntityType::Plain(name.to_owned()));
            }
        }
        labels
    }
}
