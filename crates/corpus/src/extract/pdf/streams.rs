//! Decoding of PDF streams within size limits, which hayro does not have.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::DeflateDecoder;
use hayro_syntax::Filter;
use hayro_syntax::object::Stream;
use memchr::memmem::{find, find_iter};

use crate::extraction_error::ExtractionError;
use crate::limits::{ByteBudget, MAX_LINE_BYTES, MAX_LINE_MIB};

/// The highest compression ratio that one DEFLATE pass can achieve.
const MAX_DEFLATE_RATIO: usize = 1032;
/// The maximum distance from the type name in a stream's dictionary to the keyword `stream`.
const MAX_DICTIONARY_BYTES: usize = 4096;
/// The minimum charge for a stream, so that repeatedly decoding a tiny one exhausts the budget.
const MIN_STREAM_COST_BYTES: usize = 1024;
const ZLIB_HEADER_BYTES: usize = 2;

/// Decodes `stream` and charges its size to `budget`. Returns `None` if it is corrupt.
pub(super) fn decode_stream<'a>(
    stream: &Stream<'a>,
    budget: &mut ByteBudget,
) -> Result<Option<Cow<'a, [u8]>>, ExtractionError> {
    let (raw_data, filters) = (stream.raw_data(), stream.filters());
    if filters[..] == [Filter::FlateDecode] {
        if !raw_data.is_empty() && measure_inflated_size(&raw_data)?.is_none() {
            return Ok(None);
        }
    } else {
        // The output of other filters cannot be measured in advance, so check its upper bound.
        let compression_filters = filters.iter().filter(|filter| {
            matches!(
                filter,
                Filter::FlateDecode | Filter::LzwDecode | Filter::RunLengthDecode
            )
        });
        let max_size = compression_filters.fold(raw_data.len(), |size, _| {
            size.saturating_mul(MAX_DEFLATE_RATIO)
        });
        ByteBudget::default().consume_bytes(max_size)?;
    }
    let content = stream.decoded_data().ok();
    let size = content.as_ref().map_or(0, |bytes| bytes.len());
    budget.consume_bytes(size.max(MIN_STREAM_COST_BYTES))?;
    Ok(content)
}

/// Checks the sizes of the object and cross-reference streams, which hayro decodes internally.
pub(super) fn check_index_stream_sizes(file: &[u8]) -> Result<(), ExtractionError> {
    const KEYWORD: &[u8] = b"stream";
    let mut budget = ByteBudget::default();
    for type_offset in find_iter(file, b"/ObjStm").chain(find_iter(file, b"/XRef")) {
        let suffix = &file[type_offset..];
        let dictionary = &suffix[..suffix.len().min(MAX_DICTIONARY_BYTES)];
        if let Some(keyword_offset) = find(dictionary, KEYWORD) {
            let raw_data = suffix[keyword_offset + KEYWORD.len()..].trim_ascii_start();
            budget.consume_bytes(measure_inflated_size(raw_data)?.unwrap_or(0))?;
        }
    }
    Ok(())
}

/// Returns the decompressed size of `zlib_data`, or `None` if it is not valid DEFLATE.
fn measure_inflated_size(zlib_data: &[u8]) -> Result<Option<usize>, ExtractionError> {
    // Inflate the raw body, because many writers store a wrong checksum, which viewers ignore.
    let body = zlib_data.get(ZLIB_HEADER_BYTES..).unwrap_or_default();
    let mut decoder = DeflateDecoder::new(body).take(MAX_LINE_BYTES as u64);
    match io::copy(&mut decoder, &mut io::sink()) {
        Ok(_) if decoder.limit() == 0 => Err(ExtractionError::DecompressedTooLarge {
            max_mib: MAX_LINE_MIB,
        }),
        // `UnexpectedEof` is tolerated, because some writers omit the final block.
        Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => Ok(None),
        _ => Ok(Some(MAX_LINE_BYTES - decoder.limit() as usize)),
    }
}
