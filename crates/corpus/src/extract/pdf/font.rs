//! The mapping from character codes to text and widths. The font program is never needed.

use std::collections::BTreeMap;
use std::rc::Rc;

use encoding_rs::{MACINTOSH, WINDOWS_1252};
use hayro_cmap::{BfString, CMap, WritingMode};
use hayro_syntax::object::{Array, Dict, Name, Object};

/// The size of a width unit in ems, unless the font has a `FontMatrix`.
const DEFAULT_WIDTH_SCALE: f64 = 0.001;
/// The approximate mean glyph width of the standard fonts, which need not declare widths.
const DEFAULT_SIMPLE_WIDTH: f64 = 500.0;
/// The specification's default for `DW`.
const DEFAULT_COMPOSITE_WIDTH: f64 = 1000.0;

/// One decoded character code.
pub(super) struct DecodedGlyph {
    /// `None` if the font has no Unicode mapping for the code.
    pub text: Option<BfString>,
    pub width_ems: f64,
    /// Whether word spacing applies.
    pub is_space: bool,
}

pub(super) struct PdfFont {
    pub encoding: FontEncoding,
    /// The `ToUnicode` CMap, which takes precedence over `encoding`.
    pub to_unicode: Option<CMap>,
    pub widths: GlyphWidths,
}

pub(super) enum FontEncoding {
    /// One-byte codes, and the text of each.
    Simple(Vec<Option<BfString>>),
    /// Codes of up to four bytes, each mapped to a CID in a collection such as Adobe-GB1.
    Composite {
        code_to_cid: Rc<CMap>,
        cid_to_unicode: Option<Rc<CMap>>,
    },
}

impl PdfFont {
    pub fn is_vertical(&self) -> bool {
        matches!(&self.encoding, FontEncoding::Composite { code_to_cid, .. }
            if code_to_cid.metadata().writing_mode == Some(WritingMode::Vertical))
    }

    /// Decodes the first code of `bytes`, and advances `bytes` past it.
    pub fn decode_glyph(&self, bytes: &mut &[u8]) -> Option<DecodedGlyph> {
        let first_byte = *bytes.first()?;
        let (byte_count, code, glyph_id) = match &self.encoding {
            FontEncoding::Simple(_) => (1, first_byte.into(), first_byte.into()),
            FontEncoding::Composite { code_to_cid, .. } => {
                let mut code = 0;
                let shortest_match = (1..=4).zip(*bytes).find_map(|(byte_count, &byte)| {
                    code = code << 8 | u32::from(byte);
                    Some((
                        byte_count,
                        code,
                        code_to_cid.lookup_cid_code(code, byte_count)?,
                    ))
                });
                shortest_match.unwrap_or((1, first_byte.into(), 0))
            }
        };
        *bytes = &bytes[byte_count.into()..];
        let mapped_text = self
            .to_unicode
            .as_ref()
            .and_then(|cmap| cmap.lookup_bf_string(code));
        let text = mapped_text.or_else(|| match &self.encoding {
            FontEncoding::Simple(texts) => texts[usize::from(first_byte)].clone(),
            FontEncoding::Composite { cid_to_unicode, .. } => {
                cid_to_unicode.as_ref()?.lookup_bf_string(glyph_id)
            }
        });
        Some(DecodedGlyph {
            text,
            width_ems: self.widths.get_width_ems(glyph_id),
            is_space: byte_count == 1 && first_byte == b' ',
        })
    }
}

/// The advance widths of a font, by glyph id: the code in a simple font, else the CID.
pub(super) struct GlyphWidths {
    /// The last id and the width of each range of ids, keyed by its first id.
    ranges: BTreeMap<u32, (u32, f64)>,
    default_width: f64,
    /// The size of a width unit in ems.
    scale: f64,
}

impl GlyphWidths {
    /// Reads the widths from `descendant` if `font` is composite, and otherwise from `font`.
    pub fn from_font(font: &Dict<'_>, descendant: Option<&Dict<'_>>) -> Self {
        let font_matrix = font.get::<[f64; 6]>("FontMatrix");
        let mut widths = Self {
            ranges: BTreeMap::new(),
            default_width: DEFAULT_SIMPLE_WIDTH,
            scale: font_matrix.map_or(DEFAULT_WIDTH_SCALE, |matrix| matrix[0]),
        };
        if let Some(descendant) = descendant {
            widths.default_width = descendant.get("DW").unwrap_or(DEFAULT_COMPOSITE_WIDTH);
            widths.insert_cid_widths(&descendant.get("W").unwrap_or_default());
        } else {
            let first_id = font.get("FirstChar").unwrap_or(0);
            widths.insert_consecutive_widths(first_id, &font.get("Widths").unwrap_or_default());
        }
        widths
    }

    fn get_width_ems(&self, glyph_id: u32) -> f64 {
        let width = match self.ranges.range(..=glyph_id).next_back() {
            Some((_, &(last_id, width))) if glyph_id <= last_id => width,
            _ => self.default_width,
        };
        width * self.scale
    }

    /// Inserts the `first [width…]` and `first last width` entries of a `W` array. It stops, and
    /// returns `None`, at the end of the array or at an invalid entry.
    fn insert_cid_widths(&mut self, entries: &Array<'_>) -> Option<!> {
        let mut objects = entries.iter::<Object<'_>>();
        loop {
            let first_id = objects.next()?.into_i32()?.try_into().ok()?;
            match objects.next()? {
                Object::Array(widths) => self.insert_consecutive_widths(first_id, &widths),
                object => {
                    let last_id = object.into_i32()?.try_into().ok()?;
                    let width = objects.next()?.into_number()?.as_f64();
                    self.ranges.insert(first_id, (last_id, width));
                }
            }
        }
    }

    fn insert_consecutive_widths(&mut self, first_id: u32, widths: &Array<'_>) {
        let entries = (first_id..u32::MAX).zip(widths.iter::<f64>());
        self.ranges
            .extend(entries.map(|(id, width)| (id, (id, width))));
    }
}

/// Returns the encoding of the simple `font`: its base encoding, with its `Differences` applied.
pub(super) fn parse_simple_encoding(font: &Dict<'_>) -> FontEncoding {
    let get_name = |dict: &Dict<'_>, key| dict.get::<Name<'_>>(key).map(|name| name.to_vec());
    let encoding_dict = font.get::<Dict<'_>>("Encoding").unwrap_or_default();
    let base_name = get_name(font, "Encoding").or_else(|| get_name(&encoding_dict, "BaseEncoding"));
    let base_encoding = match base_name.as_deref() {
        Some(b"MacRomanEncoding") => MACINTOSH,
        _ => WINDOWS_1252,
    };
    // Only a Type 1 font has a default encoding.
    let has_base = base_name.is_some() || get_name(font, "Subtype").as_deref() == Some(b"Type1");
    // Some Chinese fonts declare a Western encoding, but are used with two-byte codes.
    let is_western = get_name(font, "BaseFont").is_none_or(|name| name.is_ascii());
    let decode_byte = |byte: u8| {
        let c = base_encoding
            .decode_without_bom_handling(&[byte])
            .0
            .chars()
            .next()?;
        (has_base && (is_western || c.is_ascii())).then_some(BfString::Char(c))
    };
    let mut texts: Vec<_> = (0..=u8::MAX).map(decode_byte).collect();

    let differences = encoding_dict
        .get::<Array<'_>>("Differences")
        .unwrap_or_default();
    let mut code = 0;
    for object in differences.iter::<Object<'_>>() {
        match object {
            Object::Name(name) => {
                texts[usize::from(code)] = decode_glyph_name(name.as_str(), code);
                code = code.saturating_add(1);
            }
            _ => code = object.into_u8().unwrap_or(u8::MAX),
        }
    }
    FontEncoding::Simple(texts)
}

/// Returns the text of the glyph at `code`, whose `name` is like `A`, `fi`, `uni8F74` or `comma`.
fn decode_glyph_name(name: &str, code: u8) -> Option<BfString> {
    if let Some(hex_digits) = name.strip_prefix("uni")
        && let Ok(code_point) = u32::from_str_radix(hex_digits, 16)
    {
        char::from_u32(code_point).map(BfString::Char)
    } else if !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        None
    } else if name.len() == 1 || matches!(name, "ff" | "fi" | "fl" | "ffi" | "ffl") {
        Some(BfString::String(name.to_owned()))
    } else {
        // Digits and punctuation have words as names, and almost always keep their ASCII codes.
        let is_ascii_symbol = (b' '..=b'~').contains(&code) && !code.is_ascii_alphabetic();
        is_ascii_symbol.then_some(BfString::Char(code.into()))
    }
}
