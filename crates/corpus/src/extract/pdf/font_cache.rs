//! Loading of fonts and CMaps, each of which is parsed once per file.

use std::collections::HashMap;
use std::rc::Rc;

use hayro_cmap::{CMap, CMapName, CidFamily, load_embedded};
use hayro_syntax::object::{self, Array, Dict, Name, Stream};

use super::font::{FontEncoding, GlyphWidths, PdfFont, parse_simple_encoding};
use super::streams::decode_stream;
use crate::extraction_error::ExtractionError;
use crate::limits::ByteBudget;

#[derive(Default)]
pub(super) struct FontCache {
    /// Keyed by the address of the font's dictionary, because a direct object has no object number.
    fonts: HashMap<*const u8, Rc<PdfFont>>,
    predefined_cmaps: HashMap<Vec<u8>, Option<Rc<CMap>>>,
}

impl FontCache {
    /// Returns the font that `dict` defines. Its streams are charged to `budget` on the first call.
    pub fn load_font(
        &mut self,
        dict: &Dict<'_>,
        budget: &mut ByteBudget,
    ) -> Result<Rc<PdfFont>, ExtractionError> {
        let address = dict.data().as_ptr();
        if let Some(font) = self.fonts.get(&address) {
            return Ok(Rc::clone(font));
        }
        let descendants = dict.get::<Array<'_>>("DescendantFonts");
        let descendant = descendants.and_then(|fonts| fonts.iter::<Dict<'_>>().next());
        let font = Rc::new(PdfFont {
            encoding: match &descendant {
                Some(descendant) => self.load_composite_encoding(dict, descendant, budget)?,
                None => parse_simple_encoding(dict),
            },
            to_unicode: parse_cmap_stream(dict, "ToUnicode", budget)?,
            widths: GlyphWidths::from_font(dict, descendant.as_ref()),
        });
        self.fonts.insert(address, Rc::clone(&font));
        Ok(font)
    }

    fn load_composite_encoding(
        &mut self,
        font: &Dict<'_>,
        descendant: &Dict<'_>,
        budget: &mut ByteBudget,
    ) -> Result<FontEncoding, ExtractionError> {
        let code_to_cid = match font.get::<Name<'_>>("Encoding") {
            Some(name) => self.load_predefined_cmap(CMapName::from_bytes(&name)),
            None => parse_cmap_stream(font, "Encoding", budget)?.map(Rc::new),
        };
        let Some(code_to_cid) = code_to_cid else {
            // With an unknown encoding, the character collection would give wrong characters.
            return Ok(FontEncoding::Composite {
                code_to_cid: Rc::new(CMap::identity_h()),
                cid_to_unicode: None,
            });
        };
        let collection = code_to_cid.metadata().character_collection.as_ref();
        let unicode_cmap_name = collection
            .and_then(|collection| collection.family.ucs2_cmap())
            .or_else(|| parse_cid_family(descendant)?.ucs2_cmap());
        Ok(FontEncoding::Composite {
            cid_to_unicode: unicode_cmap_name.and_then(|name| self.load_predefined_cmap(name)),
            code_to_cid,
        })
    }

    fn load_predefined_cmap(&mut self, name: CMapName<'_>) -> Option<Rc<CMap>> {
        let parse_cmap = || match name {
            CMapName::IdentityH => Some(CMap::identity_h()),
            CMapName::IdentityV => Some(CMap::identity_v()),
            _ => CMap::parse(load_embedded(name)?, load_embedded),
        };
        let entry = self.predefined_cmaps.entry(name.to_bytes().to_vec());
        entry.or_insert_with(|| parse_cmap().map(Rc::new)).clone()
    }
}

fn parse_cid_family(descendant: &Dict<'_>) -> Option<CidFamily> {
    let system_info = descendant.get::<Dict<'_>>("CIDSystemInfo")?;
    let registry = system_info.get::<object::String<'_>>("Registry")?;
    let ordering = system_info.get::<object::String<'_>>("Ordering")?;
    Some(CidFamily::from_registry_ordering(&registry, &ordering))
}

/// Parses the CMap in the stream at `key` of `font`. Returns `None` if it is missing or invalid.
fn parse_cmap_stream(
    font: &Dict<'_>,
    key: &str,
    budget: &mut ByteBudget,
) -> Result<Option<CMap>, ExtractionError> {
    let Some(stream) = font.get::<Stream<'_>>(key) else {
        return Ok(None);
    };
    Ok(decode_stream(&stream, budget)?.and_then(|bytes| CMap::parse(&bytes, load_embedded)))
}
