//! Writing records with their entities, in the formats that annotation tools import and that
//! [`read_annotations`](crate::read_annotations) reads back.

mod bio;
mod doccano;
mod label_studio;
mod mention_text;
mod record_writer;

pub use self::label_studio::build_labelling_config;
pub use self::record_writer::{RecordFormat, RecordWriter};
