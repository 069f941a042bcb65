//! Character encodings: their labels, and their detection.

use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Decoder;
use lexsmith_task::Message;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The number of bytes after the ASCII prefix that the detector reads. It is slow, and its result
/// is stable long before this many.
const DETECTION_SAMPLE_BYTES: usize = 2 << 10;

/// A character encoding. A byte order mark in the input overrides it.
///
/// It is parsed from, and serialized as, a WHATWG label such as `gbk`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// The error of parsing an [`Encoding`] from an unknown label.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Message)]
#[message(code = "corpus-unknown-encoding")]
pub struct UnknownEncoding {
    label: String,
}

impl Encoding {
    pub(crate) const UTF_8: Self = Self(encoding_rs::UTF_8);

    /// Returns the preferred label, such as `GBK` or `UTF-16LE`.
    pub fn label(self) -> &'static str {
        self.0.name()
    }

    /// Detects the encoding of a text that starts with `prefix`.
    pub(crate) fn detect_from_prefix(prefix: &[u8]) -> Self {
        let sample_end = encoding_rs::Encoding::ascii_valid_up_to(prefix) + DETECTION_SAMPLE_BYTES;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&prefix[..sample_end.min(prefix.len())], false);
        let detected = detector.guess(Some(b"cn"), Utf8Detection::Allow);
        // A single-byte encoding accepts any input, so a corrupt file would decode as mojibake.
        if detected.is_single_byte() {
            Self::UTF_8
        } else {
            Self(detected)
        }
    }

    pub(crate) fn create_decoder(self) -> Decoder {
        self.0.new_decoder()
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or_else(|| UnknownEncoding {
            label: label.to_owned(),
        })
    }
}

impl Serialize for Encoding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.label())
    }
}

impl<'de> Deserialize<'de> for Encoding {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let label = String::deserialize(deserializer)?;
        label.parse().map_err(de::Error::custom)
    }
}
