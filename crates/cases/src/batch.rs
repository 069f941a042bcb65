//! A batch of segmented cases, with the text that belongs to none of them.

use serde::Serialize;

use crate::case::SourceLocation;
use crate::segmentation::SegmentedDocument;

/// Text that belongs to no case.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct UnassignedText {
    /// The kind of text.
    pub kind: UnassignedKind,
    /// The text, verbatim.
    pub text: String,
    /// The location of the text.
    #[serde(flatten)]
    pub source: SourceLocation,
}

/// The kind of an [`UnassignedText`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum UnassignedKind {
    /// A page number, a running header or a caption.
    #[serde(rename = "furniture")]
    HeaderFooter,
    /// Anything else, such as a chapter heading, an introduction or a cell of an unknown column.
    #[serde(rename = "text")]
    BodyText,
}

/// Consecutive cases of one casebook, split into sections: the input of a `CaseExtractor`.
pub struct CaseBatch {
    pub(crate) documents: Vec<SegmentedDocument>,
    /// Whether the offsets of all cases refer to the same text, as in a book.
    pub(crate) is_single_document: bool,
    /// Whether the cases cannot refer to those of an earlier batch.
    pub(crate) starts_document: bool,
    /// The text that belongs to no case, in order.
    pub unassigned_texts: Vec<UnassignedText>,
}

impl CaseBatch {
    /// Creates a batch of table rows or JSON lines, each of which is a separate document.
    pub(crate) fn from_records(documents: Vec<SegmentedDocument>) -> Self {
        Self {
            is_single_document: false,
            ..Self::from_text_file(documents, true)
        }
    }

    /// Creates a batch of consecutive parts of a text file. The first batch `starts_document`.
    pub(crate) fn from_text_file(documents: Vec<SegmentedDocument>, starts_document: bool) -> Self {
        Self {
            unassigned_texts: documents
                .iter()
                .flat_map(collect_unassigned_texts)
                .collect(),
            documents,
            is_single_document: true,
            starts_document,
        }
    }
}

fn collect_unassigned_texts(segmented: &SegmentedDocument) -> Vec<UnassignedText> {
    let document = &segmented.document;
    let body_texts = segmented.unassigned_ranges.iter().map(|range| {
        (
            UnassignedKind::BodyText,
            document.get_excerpt(range.clone()),
        )
    });
    let headers_and_footers = document
        .iter_headers_and_footers()
        .map(|excerpt| (UnassignedKind::HeaderFooter, excerpt));
    let mut texts: Vec<_> = body_texts
        .chain(headers_and_footers)
        .map(|(kind, (source, text))| UnassignedText {
            kind,
            text: text.to_owned(),
            source,
        })
        .collect();
    texts.sort_by_key(|text| text.source.start_offset);
    texts
}
