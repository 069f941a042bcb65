//! The HTML document around a page's body.

use lexsmith_task::Language;
use maud::{DOCTYPE, Html, html};

use crate::script::Script;

/// Styles for colours, typography, cards, tables and controls.
const BASE_STYLESHEET: &str = include_str!("base.css");

/// Restricts network requests to the page's own origin, whatever its content.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; \
    img-src data:; script-src data: 'unsafe-inline'; connect-src 'self'; base-uri 'none'; \
    form-action 'none'";

/// The palette for chart series, as `0xRRGGBB`. Stylesheets use it as `--series-N`, from 0.
pub const SERIES_COLOURS: [u32; 10] = [
    0x2a6fbb, 0xd9731a, 0x23895a, 0xc63f4f, 0x7d57b8, 0x16909e, 0xa3821a, 0xc2549b, 0x6b8e23,
    0x7c6659,
];

/// A self-contained HTML page.
pub struct Page<'a> {
    /// The document title.
    pub title: &'a str,
    /// The language of the user interface.
    pub language: Language,
    /// CSS rules appended to the base stylesheet. They are static, so they cannot hold user text.
    pub style: &'static str,
    /// The content of `<body>`.
    pub body: Html,
    /// The JavaScript of an interactive page.
    pub script: Option<Script>,
}

impl Page<'_> {
    /// Renders the complete document.
    pub fn render(self) -> String {
        let document = html! {
            (DOCTYPE)
            html lang=(self.language.tag()) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(CONTENT_SECURITY_POLICY);
                    meta name="generator" content="lexsmith";
                    link rel="icon" href="data:,";
                    title { (self.title) }
                    style {
                        @for (index, colour) in SERIES_COLOURS.iter().enumerate() {
                            (format!(":root {{ --series-{index}: #{colour:06x}; }}\n"))
                        }
                        (Html::from_already_escaped_const(BASE_STYLESHEET))
                        (Html::from_already_escaped_const(self.style))
                    }
                }
                body {
                    (self.body)
                    @if let Some(script) = self.script {
                        (script.render())
                    }
                }
            }
        };
        document.into_string()
    }
}
