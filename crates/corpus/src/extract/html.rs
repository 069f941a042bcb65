//! Extraction of the visible text of a web page.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::extracted_text::{ExtractedText, is_full_width};

/// The elements that contain no prose. Each requires an end tag, so its extent is unambiguous.
const IGNORED_ELEMENTS: [&str; 10] = [
    "script", "style", "noscript", "template", "iframe", "svg", "nav", "select", "title", "xml",
];
/// The elements that start a new paragraph. Any other element can occur inside a term.
const BLOCK_ELEMENTS: [&str; 38] = [
    "address",
    "article",
    "aside",
    "blockquote",
    "br",
    "button",
    "caption",
    "center",
    "dd",
    "details",
    "div",
    "dl",
    "dt",
    "figcaption",
    "figure",
    "footer",
    "form",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "header",
    "hr",
    "legend",
    "li",
    "main",
    "ol",
    "p",
    "pre",
    "section",
    "summary",
    "table",
    "td",
    "th",
    "tr",
    "ul",
];

pub(super) fn parse_html(html: &str) -> ExtractedText {
    let mut emitter = DefaultEmitter::default();
    // Otherwise a `<` in a script would start a tag.
    emitter.naively_switch_states(true);
    let mut extractor = HtmlExtractor::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => extractor.handle_start_tag(&tag),
            Token::EndTag(tag) => extractor.handle_end_tag(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => extractor.append_text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    extractor.end_paragraph();
    extractor.output
}

#[derive(Default)]
struct HtmlExtractor {
    output: ExtractedText,
    paragraph: String,
    /// The collapsed whitespace since the last character: `\n` if it contained one, else a space.
    pending_whitespace: Option<char>,
    ignored_depth: usize,
    is_preformatted: bool,
    /// Whether the current text is a ruby annotation, such as pinyin. Its end tag is optional.
    is_in_ruby_text: bool,
}

impl HtmlExtractor {
    fn handle_start_tag(&mut self, tag: &StartTag<()>) {
        match &*String::from_utf8_lossy(&tag.name) {
            "meta" => self.output.html_generators.extend(get_generator(tag)),
            "rt" | "rp" => self.is_in_ruby_text = true,
            name if IGNORED_ELEMENTS.contains(&name) && !tag.self_closing => {
                self.ignored_depth += 1;
            }
            name if BLOCK_ELEMENTS.contains(&name) => {
                self.is_preformatted |= name == "pre";
                self.end_paragraph();
            }
            _ => {}
        }
    }

    fn handle_end_tag(&mut self, name: &str) {
        match name {
            "rt" | "rp" | "ruby" => self.is_in_ruby_text = false,
            _ if IGNORED_ELEMENTS.contains(&name) => {
                self.ignored_depth = self.ignored_depth.saturating_sub(1);
            }
            _ if BLOCK_ELEMENTS.contains(&name) => {
                self.is_preformatted &= name != "pre";
                self.end_paragraph();
            }
            _ => {}
        }
    }

    fn append_text(&mut self, text: &str) {
        if self.ignored_depth > 0 || self.is_in_ruby_text {
            return;
        }
        for c in text.chars() {
            if c.is_ascii_whitespace() && !self.is_preformatted {
                self.pending_whitespace = match c {
                    '\n' => Some('\n'),
                    _ => self.pending_whitespace.or(Some(' ')),
                };
                continue;
            }
            match self.pending_whitespace.take() {
                // Editors wrap the source between any two Chinese characters.
                Some('\n') if is_full_width(c) && self.paragraph.ends_with(is_full_width) => {}
                Some(_) => self.paragraph.push(' '),
                None => {}
            }
            self.paragraph.push(if c == '\u{A0}' { ' ' } else { c });
        }
    }

    fn end_paragraph(&mut self) {
        self.output.push_paragraphs(&self.paragraph);
        self.paragraph.clear();
        self.is_in_ruby_text = false;
    }
}

/// Returns the content of `meta_tag` if its name is `generator`.
fn get_generator(meta_tag: &StartTag<()>) -> Option<String> {
    let name = meta_tag.attributes.get(b"name".as_slice())?;
    let content = meta_tag.attributes.get(b"content".as_slice())?;
    let is_generator = name.eq_ignore_ascii_case(b"generator");
    is_generator.then(|| String::from_utf8_lossy(content).into_owned())
}
