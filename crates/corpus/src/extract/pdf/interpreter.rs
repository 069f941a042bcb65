//! An interpreter for the content stream operators that position text, lines and images.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::rc::Rc;

use encoding_rs::UTF_8;
use hayro_cmap::BfString;
use hayro_syntax::content::UntypedIter;
use hayro_syntax::object::{self, Array, Dict, Name, Object, ObjectIdentifier, Stream};
use hayro_syntax::page::{Page, Resources};

use super::font::PdfFont;
use super::font_cache::FontCache;
use super::layout::{GlyphPlacement, LineSegment, PageLayout, UNMAPPED_CHAR};
use super::matrix::{AffineMatrix, Coordinates};
use super::streams::decode_stream;
use crate::extraction_error::ExtractionError;
use crate::limits::ByteBudget;

/// The maximum nesting of form XObjects.
const MAX_FORM_DEPTH: usize = 16;
/// The maximum depth of the graphics state stack. Only a malformed file exceeds it.
const MAX_SAVED_STATES: usize = 1024;
/// The approximate memory use of a line, excluding its text.
const LINE_OVERHEAD_BYTES: usize = 128;
/// The maximum thickness, in points, of a filled rectangle that is a border.
const MAX_BORDER_THICKNESS: f64 = 3.0;

/// The state that all pages of a file share.
#[derive(Default)]
pub(super) struct DocumentInterpreter {
    font_cache: FontCache,
    budget: ByteBudget,
    /// The forms without text or images, such as a vector logo, which are interpreted only once.
    textless_forms: HashSet<ObjectIdentifier>,
}

impl DocumentInterpreter {
    pub fn interpret_page(&mut self, page: &Page<'_>) -> Result<PageLayout, ExtractionError> {
        let (width, height) = page.render_dimensions();
        let mut layout = PageLayout::new(width.into(), height.into());
        let streams: Vec<_> = match page.raw().get::<Array<'_>>("Contents") {
            Some(streams) => streams.iter::<Stream<'_>>().collect(),
            None => page.raw().get("Contents").into_iter().collect(),
        };
        layout.has_corrupt_stream = streams.is_empty() && page.raw().get_ref("Contents").is_some();
        let mut content = Vec::new();
        for stream in &streams {
            let bytes = decode_stream(stream, &mut self.budget)?;
            layout.has_corrupt_stream |= bytes.is_none();
            content.extend_from_slice(&bytes.unwrap_or_default());
            content.push(b'\n');
        }
        let state = GraphicsState {
            transform: AffineMatrix(page.initial_transform(true).as_coeffs()),
            horizontal_scale: 1.0,
            ..GraphicsState::default()
        };
        ContentStreamInterpreter::new(self, &mut layout, page.resources(), state, Vec::new())
            .execute_stream(&content)?;
        Ok(layout)
    }
}

/// The parameters that `q` saves and `Q` restores.
#[derive(Clone, Default)]
struct GraphicsState {
    /// The current transformation matrix, from user space to page coordinates.
    transform: AffineMatrix,
    font: Option<Rc<PdfFont>>,
    font_size: f64,
    character_spacing: f64,
    word_spacing: f64,
    horizontal_scale: f64,
    leading: f64,
}

/// Executes the content stream of one page or one form.
struct ContentStreamInterpreter<'page, 'pdf> {
    document: &'page mut DocumentInterpreter,
    layout: &'page mut PageLayout,
    resources: &'page Resources<'pdf>,
    /// The forms that are being drawn, outermost first.
    form_stack: Vec<ObjectIdentifier>,
    state: GraphicsState,
    saved_states: Vec<GraphicsState>,
    fonts_by_name: HashMap<Vec<u8>, Rc<PdfFont>>,
    line_matrix: AffineMatrix,
    text_matrix: AffineMatrix,
    /// The straight segments of the path that has not been painted yet.
    path_segments: Vec<LineSegment>,
    current_point: Coordinates,
    /// The `ActualText` of the current marked content. Its first glyph takes the whole text.
    actual_text: Option<String>,
}

impl<'page, 'pdf> ContentStreamInterpreter<'page, 'pdf> {
    fn new(
        document: &'page mut DocumentInterpreter,
        layout: &'page mut PageLayout,
        resources: &'page Resources<'pdf>,
        state: GraphicsState,
        form_stack: Vec<ObjectIdentifier>,
    ) -> Self {
        Self {
            document,
            layout,
            resources,
            form_stack,
            state,
            saved_states: Vec::new(),
            fonts_by_name: HashMap::new(),
            line_matrix: AffineMatrix::default(),
            text_matrix: AffineMatrix::default(),
            path_segments: Vec::new(),
            current_point: (0.0, 0.0),
            actual_text: None,
        }
    }

    fn execute_stream(mut self, content: &[u8]) -> Result<(), ExtractionError> {
        let mut instructions = UntypedIter::new(content);
        let mut numbers = Vec::new();
        while let Some(instruction) = instructions.next() {
            numbers.clear();
            let (mut name_operand, mut other_operand) = (None, None);
            for operand in instruction.operands() {
                match operand {
                    Object::Number(number) => numbers.push(number.as_f64()),
                    Object::Name(name) => name_operand = Some(name),
                    _ => other_operand = Some(operand),
                }
            }
            let operator: &[u8] = instruction.operator;
            self.apply_state_operator(operator, &numbers);
            self.apply_path_operator(operator, &numbers);
            match (operator, name_operand, other_operand) {
                (b"Tf", Some(name), _) => self.select_font(name)?,
                (b"Do", Some(name), _) => self.draw_xobject(name)?,
                (b"BI", ..) => self.draw_image(),
                (b"Tj" | b"'" | b"\"", _, Some(Object::String(codes))) => self.show_text(codes)?,
                (b"TJ", _, Some(Object::Array(elements))) => self.show_text_array(elements)?,
                (b"BDC", _, Some(Object::Dict(properties))) => {
                    self.actual_text = parse_actual_text(properties);
                }
                (b"EMC", ..) => self.actual_text = None,
                _ => {}
            }
        }
        Ok(())
    }

    fn apply_state_operator(&mut self, operator: &[u8], numbers: &[f64]) {
        let state = &mut self.state;
        match (operator, numbers) {
            (b"q", _) if self.saved_states.len() < MAX_SAVED_STATES => {
                self.saved_states.push(state.clone());
            }
            (b"Q", _) if let Some(saved_state) = self.saved_states.pop() => *state = saved_state,
            (b"cm", &[a, b, c, d, e, f]) => {
                state.transform = state.transform * AffineMatrix([a, b, c, d, e, f]);
            }
            (b"Tf", &[size]) => state.font_size = size,
            (b"Tc", &[spacing]) => state.character_spacing = spacing,
            (b"Tw", &[spacing]) => state.word_spacing = spacing,
            (b"Tz", &[percent]) => state.horizontal_scale = percent / 100.0,
            (b"TL", &[leading]) => state.leading = leading,
            (b"BT", _) => self.set_line_matrix(AffineMatrix::default()),
            (b"Tm", &[a, b, c, d, e, f]) => self.set_line_matrix(AffineMatrix([a, b, c, d, e, f])),
            (b"Td", &[x, y]) => self.translate_line_matrix(x, y),
            (b"TD", &[x, y]) => {
                state.leading = -y;
                self.translate_line_matrix(x, y);
            }
            (b"T*" | b"'" | b"\"", _) => {
                if let &[word_spacing, character_spacing] = numbers {
                    state.word_spacing = word_spacing;
                    state.character_spacing = character_spacing;
                }
                self.translate_line_matrix(0.0, -self.state.leading);
            }
            _ => {}
        }
    }

    fn set_line_matrix(&mut self, matrix: AffineMatrix) {
        (self.line_matrix, self.text_matrix) = (matrix, matrix);
    }

    fn translate_line_matrix(&mut self, x: f64, y: f64) {
        self.set_line_matrix(self.line_matrix * AffineMatrix::from_translation(x, y));
    }

    /// Collects the painted straight lines, which include the borders of tables.
    fn apply_path_operator(&mut self, operator: &[u8], numbers: &[f64]) {
        let to_page = |x, y| self.state.transform.transform_point(x, y);
        let segments = &mut self.path_segments;
        match (operator, numbers) {
            (b"m" | b"c" | b"v" | b"y", &[.., x, y]) => self.current_point = to_page(x, y),
            (b"l", &[x, y]) => {
                segments.push([self.current_point, to_page(x, y)]);
                self.current_point = to_page(x, y);
            }
            (b"re", &[x, y, width, height]) => {
                let (right, top) = (x + width, y + height);
                let corners = [(x, y), (right, y), (right, top), (x, top), (x, y)];
                segments.extend(corners.map(|(x, y)| to_page(x, y)).array_windows::<2>());
            }
            // Word draws borders as thin filled rectangles. A thicker one is shading.
            (b"f" | b"F" | b"f*", _) if !segments.iter().any(is_short_segment) => segments.clear(),
            (b"f" | b"F" | b"f*" | b"S" | b"s" | b"B" | b"B*" | b"b" | b"b*", _) => {
                self.layout.add_rules(segments);
                segments.clear();
            }
            (b"n", _) => segments.clear(),
            _ => {}
        }
    }

    fn select_font(&mut self, name: &Name<'_>) -> Result<(), ExtractionError> {
        if !self.fonts_by_name.contains_key(&**name) {
            let dict = self.resources.get_font(name).unwrap_or_default();
            let document = &mut *self.document;
            let font = document.font_cache.load_font(&dict, &mut document.budget)?;
            self.fonts_by_name.insert(name.to_vec(), font);
        }
        self.state.font = self.fonts_by_name.get(&**name).cloned();
        Ok(())
    }

    fn draw_xobject(&mut self, name: &Name<'_>) -> Result<(), ExtractionError> {
        if let Some(xobject) = self.resources.get_x_object(name) {
            match xobject.dict().get::<Name<'_>>("Subtype").as_deref() {
                Some(b"Form") => self.draw_form(&xobject)?,
                _ => self.draw_image(),
            }
        }
        Ok(())
    }

    /// Adds the area of an image, which always occupies the unit square of user space.
    fn draw_image(&mut self) {
        self.layout.image_area += self.state.transform.compute_unit_area();
    }

    fn draw_form(&mut self, form: &Stream<'pdf>) -> Result<(), ExtractionError> {
        let form_id = form.obj_id();
        if self.form_stack.len() == MAX_FORM_DEPTH
            || self.form_stack.contains(&form_id)
            || self.document.textless_forms.contains(&form_id)
        {
            return Ok(());
        }
        let content = decode_stream(form, &mut self.document.budget)?;
        self.layout.has_corrupt_stream |= content.is_none();
        let form_resources = form.dict().get("Resources").map(Resources::new);
        let resources = form_resources.as_ref().unwrap_or(self.resources);
        let form_matrix = form.dict().get("Matrix").map_or_default(AffineMatrix);
        let state = GraphicsState {
            transform: self.state.transform * form_matrix,
            ..self.state.clone()
        };
        let form_stack = [&self.form_stack[..], &[form_id]].concat();
        let previous_totals = (self.layout.glyph_count, self.layout.image_area);
        ContentStreamInterpreter::new(self.document, self.layout, resources, state, form_stack)
            .execute_stream(&content.unwrap_or_default())?;
        if previous_totals == (self.layout.glyph_count, self.layout.image_area) {
            self.document.textless_forms.insert(form_id);
        }
        Ok(())
    }

    /// Executes `TJ`, whose `elements` are strings and adjustments in thousandths of an em.
    fn show_text_array(&mut self, elements: &Array<'_>) -> Result<(), ExtractionError> {
        for element in elements.iter::<Object<'_>>() {
            match element {
                Object::String(codes) => self.show_text(&codes)?,
                Object::Number(adjustment) => {
                    self.advance_text_matrix(-adjustment.as_f64() / 1000.0 * self.state.font_size);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn show_text(&mut self, mut codes: &[u8]) -> Result<(), ExtractionError> {
        let Some(font) = self.state.font.clone() else {
            return Ok(());
        };
        let font_size = self.state.font_size;
        let (sign, em_x, em_y) = if font.is_vertical() {
            (-1.0, 0.0, -font_size)
        } else {
            (1.0, font_size * self.state.horizontal_scale, 0.0)
        };
        while let Some(glyph) = font.decode_glyph(&mut codes) {
            let text_to_page = self.state.transform * self.text_matrix;
            let width_ems = if font.is_vertical() {
                1.0
            } else {
                glyph.width_ems
            };
            let placement = GlyphPlacement {
                origin: text_to_page.transform_point(0.0, 0.0),
                em_vector: text_to_page.transform_vector(em_x, em_y),
                width_ems,
            };
            self.emit_glyph(glyph.text.as_ref(), placement)?;

            let word_spacing = if glyph.is_space {
                self.state.word_spacing
            } else {
                0.0
            };
            let advance = sign * width_ems * font_size + self.state.character_spacing;
            self.advance_text_matrix(advance + word_spacing);
        }
        Ok(())
    }

    /// Adds a glyph to the layout, and charges its memory use to the budget.
    fn emit_glyph(
        &mut self,
        mapped_text: Option<&BfString>,
        placement: GlyphPlacement,
    ) -> Result<(), ExtractionError> {
        let mut buffer = [0; 4];
        let actual_text = self.actual_text.as_mut().map(mem::take);
        let text = match (&actual_text, mapped_text) {
            (Some(text), _) | (None, Some(BfString::String(text))) => text.as_str(),
            (None, Some(BfString::Char(c))) => c.encode_utf8(&mut buffer),
            (None, None) => UNMAPPED_CHAR.encode_utf8(&mut buffer),
        };
        let previous_line_count = self.layout.lines.len();
        self.layout.add_glyph(text, placement);
        let new_line_count = self.layout.lines.len() - previous_line_count;
        let byte_count = text.len() + new_line_count * LINE_OVERHEAD_BYTES;
        self.document.budget.consume_bytes(byte_count)
    }

    fn advance_text_matrix(&mut self, distance: f64) {
        let (x, y) = match &self.state.font {
            Some(font) if font.is_vertical() => (0.0, distance),
            _ => (distance * self.state.horizontal_scale, 0.0),
        };
        self.text_matrix = self.text_matrix * AffineMatrix::from_translation(x, y);
    }
}

fn is_short_segment(&[(x0, y0), (x1, y1)]: &LineSegment) -> bool {
    (x0 - x1).hypot(y0 - y1) < MAX_BORDER_THICKNESS
}

fn parse_actual_text(properties: &Dict<'_>) -> Option<String> {
    let bytes = properties.get::<object::String<'_>>("ActualText")?;
    // Non-ASCII text starts with a byte order mark, which `decode` honours.
    Some(UTF_8.decode(&bytes).0.into_owned())
}
