//! Import of terms from plain lists, segmenter dictionaries, tables, TBX termbases and labelled
//! data.

mod annotations;
mod dictionary;
mod json;
mod list;
mod markup;
mod plain_text;
mod reader;
mod source_file;
mod table;
mod tbx;

pub use list::{WordList, WordListFormat};
pub use reader::WordListOptions;
