//! The stylesheet, scripts and escaping that all pages share.
//!
//! A [`Page`] renders to one HTML file that loads no external resource. Its body is written with
//! [`maud`], which escapes every value. Its scripts receive user text through [`embed_json`], and
//! can import `page/dom.js` and `page/messages.js`.
//!
//! ```
//! use lexsmith_page::{Page, embed_json};
//! use lexsmith_task::Language;
//! use maud::html;
//!
//! let term = "</script><b>罐耳";
//! let body = html! { h1 { (term) } (embed_json("terms", &[term])?) };
//! let page = Page { title: term, language: Language::Chinese, style: "", body, script: None };
//! assert!(!page.render().contains("<b>"));
//! # Ok::<(), serde_json::Error>(())
//! ```

mod document;
mod script;

pub use document::{Page, SERIES_COLOURS};
pub use script::{Module, Script, embed_json};
