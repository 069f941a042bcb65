//! The export formats and their file names.

use std::iter;
use std::path::{Path, PathBuf};

use serde::Serialize;

/// A format that a lexicon can be exported in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ExportFormat {
    /// A jieba user dictionary: word, frequency, tag.
    Jieba,
    /// A HanLP custom dictionary: word, tag, frequency.
    Hanlp,
    /// An extension dictionary for the Elasticsearch plugin IK.
    Ik,
    /// Canonical forms with their variants, for Solr and Elasticsearch.
    SolrSynonyms,
    /// Patterns for the entity ruler of spaCy.
    Spacy,
    /// A TBX-Basic termbase, for translation tools.
    Tbx,
    /// The columns of `terms.tsv` as CSV.
    Csv,
    /// The columns of `terms.tsv` as an Excel workbook.
    Xlsx,
    /// The columns of `terms.tsv` as JSON Lines.
    Jsonl,
    /// Vectors in the word2vec text format.
    Word2vec,
    /// Vectors in the word2vec binary format.
    Word2vecBinary,
    /// Vectors in the finalfusion format.
    Finalfusion,
    /// Vectors and their metadata, as two files for the TensorFlow Embedding Projector.
    Projector,
}

impl ExportFormat {
    /// Returns the format that the extension of `path` identifies, if it identifies only one.
    pub fn from_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "xlsx" => Some(Self::Xlsx),
            "tbx" => Some(Self::Tbx),
            "fifu" => Some(Self::Finalfusion),
            _ => None,
        }
    }

    /// Returns whether the output is binary, and so unsuitable for a terminal.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Xlsx | Self::Word2vecBinary | Self::Finalfusion)
    }

    /// Returns whether the format contains word vectors.
    pub fn has_vectors(self) -> bool {
        matches!(
            self,
            Self::Word2vec | Self::Word2vecBinary | Self::Finalfusion | Self::Projector
        )
    }

    /// Returns the files that [`Exporter::save`](crate::Exporter::save) replaces: `path`, followed
    /// by the metadata file if the format has one.
    pub fn list_output_paths(self, path: &Path) -> Vec<PathBuf> {
        let paths = iter::once(path.to_owned()).chain(self.get_metadata_path(path));
        paths.collect()
    }

    pub(super) fn get_metadata_path(self, path: &Path) -> Option<PathBuf> {
        (self == Self::Projector).then(|| path.with_extension("metadata.tsv"))
    }
}
