//! The second worksheet of a workbook: instructions, and the entity types for the drop-down list.
//!
//! No cell here may equal a column heading, or import would read this worksheet as a term table.

use std::collections::BTreeSet;

use lexsmith_lexicon::Status;
use lexsmith_task::{Language, Message};
use rust_xlsxwriter::{Formula, Worksheet, XlsxError};

use super::content::SheetContent;
use super::labels::{SheetLabel, render_hint};
use super::styles;

const MAX_EXAMPLES_PER_TYPE: usize = 6;
/// The row index of the first topic, below the title and the table's headings.
const FIRST_TOPIC_ROW: u32 = 2;
/// The row index of the first entity type, below the topics, a blank row and the table's headings.
const FIRST_TYPE_ROW: u32 = FIRST_TOPIC_ROW + GuideTopic::ALL.len() as u32 + 2;

/// A situation that the guide covers. Its hint is the instruction for that situation.
#[derive(Clone, Copy, Message)]
#[message(prefix = "review-guide")]
enum GuideTopic {
    Accept,
    Reject,
    Unsure,
    Correction,
    Alias,
    MissingTerm,
    Conflict,
    Rearrange,
    PartialReview,
}

impl GuideTopic {
    const ALL: [Self; 9] = [
        Self::Accept,
        Self::Reject,
        Self::Unsure,
        Self::Correction,
        Self::Alias,
        Self::MissingTerm,
        Self::Conflict,
        Self::Rearrange,
        Self::PartialReview,
    ];
}

/// The content of the guide worksheet.
pub(super) struct SheetGuide<'a> {
    language: Language,
    type_examples: Vec<TypeExamples<'a>>,
}

/// An entity type and a sample of its accepted terms.
struct TypeExamples<'a> {
    display_name: &'a str,
    terms: Vec<&'a str>,
}

impl<'a> SheetGuide<'a> {
    /// Creates a guide to the configured entity types or, if there are none, to those in use.
    pub fn new(content: &SheetContent<'a>) -> Self {
        let entity_types = content.entity_types;
        let typed_terms = content
            .stored_terms
            .iter()
            .filter(|term| term.status == Status::Accepted)
            .filter_map(|term| Some((term.entity_type.as_deref()?, term.term.as_str())));
        let mut names = Vec::from_iter(entity_types.iter().map(|entity_type| entity_type.name()));
        if names.is_empty() {
            names.extend(BTreeSet::from_iter(
                typed_terms.clone().map(|(name, _)| name),
            ));
        }
        let select_examples = |name| {
            let terms: Vec<_> = typed_terms
                .clone()
                .filter_map(|(type_name, term)| (type_name == name).then_some(term))
                .collect();
            // The terms are sorted, so adjacent ones share a prefix and would be a poor sample.
            let stride = terms.len().div_ceil(MAX_EXAMPLES_PER_TYPE).max(1);
            TypeExamples {
                display_name: entity_types.get_display_name(name),
                terms: terms.into_iter().step_by(stride).collect(),
            }
        };
        Self {
            language: content.language,
            type_examples: names.into_iter().map(select_examples).collect(),
        }
    }

    pub fn build_worksheet(&self) -> Result<Worksheet, XlsxError> {
        let language = self.language;
        let mut worksheet = Worksheet::new();
        let title = SheetLabel::GuideTitle.render(language);
        worksheet
            .set_name(SheetLabel::GuideWorksheet.render(language))?
            .set_screen_gridlines(false)
            .set_landscape()
            .set_paper_size(styles::PAPER_SIZE_A4)
            .set_print_fit_to_pages(1, 0)
            .set_default_row_height(styles::compute_row_height(1) + 3.0)
            .set_column_width_pixels(0, 210)?
            .set_column_width_pixels(1, 680)?
            .set_row_height(0, styles::compute_row_height(2))?
            .write_with_format(0, 0, title, &styles::create_title_format())?;

        let headings = [SheetLabel::SituationHeading, SheetLabel::InstructionHeading];
        let rows =
            GuideTopic::ALL.map(|topic| [topic.render(language), render_hint(&topic, language)]);
        self.write_table(&mut worksheet, FIRST_TOPIC_ROW, headings, rows)?;

        if !self.type_examples.is_empty() {
            let headings = [SheetLabel::TypeHeading, SheetLabel::ExampleHeading];
            let separator = SheetLabel::ExampleSeparator.render(language);
            let rows = self.type_examples.iter().map(|examples| {
                [
                    examples.display_name.to_owned(),
                    examples.terms.join(&separator),
                ]
            });
            self.write_table(&mut worksheet, FIRST_TYPE_ROW, headings, rows)?;
        }
        Ok(worksheet)
    }

    /// Returns a reference to the cells that list the entity types, if there are any. An inline
    /// drop-down list would be limited to 255 characters.
    pub fn create_type_range(&self) -> Option<Formula> {
        let type_count = self.type_examples.len();
        let (first_row, last_row) = (FIRST_TYPE_ROW + 1, FIRST_TYPE_ROW as usize + type_count);
        let worksheet_name = SheetLabel::GuideWorksheet.render(self.language);
        let range = format!("='{worksheet_name}'!$A${first_row}:$A${last_row}");
        (type_count > 0).then(|| Formula::new(range))
    }

    /// Writes `rows` from the index `first_row` onwards, and `headings` in the row above.
    fn write_table(
        &self,
        worksheet: &mut Worksheet,
        first_row: u32,
        headings: [SheetLabel; 2],
        rows: impl IntoIterator<Item = [String; 2]>,
    ) -> Result<(), XlsxError> {
        let headings = headings.map(|heading| heading.render(self.language));
        let heading_format = styles::create_heading_format(false);
        worksheet.write_row_with_format(first_row - 1, 0, headings, &heading_format)?;
        let text_format = styles::create_cell_format();
        let label_format = text_format.clone().set_bold();
        for (row_index, [label, text]) in (first_row..).zip(rows) {
            worksheet.write_string_with_format(row_index, 0, label, &label_format)?;
            worksheet.write_string_with_format(row_index, 1, text, &text_format)?;
        }
        Ok(())
    }
}
