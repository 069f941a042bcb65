//! Embedding of JavaScript modules, their messages and their data in a page.

use base64::prelude::{BASE64_STANDARD, Engine};
use lexsmith_task::{Language, export_messages};
use maud::{Html, html};
use serde::Serialize;
use serde_json::{Value, json};

/// Embeds the listed files of the calling crate's `js` directory as a slice of [`Module`]s.
///
/// `include_modules!("graph": "main", "search")` makes `js/search.js` importable as
/// `graph/search.js`. Modules import each other by that specifier, never by a relative path.
#[macro_export]
macro_rules! include_modules {
    ($package:literal: $($name:literal),+ $(,)?) => {
        &[$($crate::Module {
            specifier: concat!($package, "/", $name, ".js"),
            source: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/js/", $name, ".js")),
        }),+]
    };
}

const SHARED_MODULES: &[Module] = include_modules!("page": "dom", "messages");

/// A JavaScript module that is embedded in the binary.
#[derive(Clone, Copy)]
pub struct Module {
    /// The name by which other modules import it.
    pub specifier: &'static str,
    /// The source code. It is static, so it cannot hold user text.
    pub source: &'static str,
}

/// The JavaScript of a page.
#[derive(Clone, Copy)]
pub struct Script {
    /// The page's modules, from [`include_modules!`]. The first is the entry point.
    pub modules: &'static [Module],
    /// The code prefix of the catalog messages that `translate` in `page/messages.js` can format.
    pub message_prefix: &'static str,
}

impl Script {
    /// Renders the modules as `data:` URLs in an import map, which keeps them separate modules in
    /// a single file without a bundler.
    pub(crate) fn render(self) -> Html {
        let imports = SHARED_MODULES.iter().chain(self.modules).map(|module| {
            let Module { specifier, source } = module;
            let encoded = BASE64_STANDARD.encode(format!("{source}\n//# sourceURL={specifier}"));
            (
                *specifier,
                format!("data:text/javascript;charset=utf-8;base64,{encoded}"),
            )
        });
        let import_map = json!({ "imports": Value::from_iter(imports) });
        let catalogs = Language::ALL.map(|language| {
            (
                language.tag(),
                export_messages(self.message_prefix, language),
            )
        });
        html! {
            script type="application/json" #messages { (Value::from_iter(catalogs)) }
            script type="importmap" { (import_map) }
            @if let Some(entry_point) = self.modules.first() {
                script type="module" { "import " (json!(entry_point.specifier)) }
            }
        }
    }
}

/// Returns an element with this `id` that holds `value` as JSON, for `readJson` in `page/dom.js`.
///
/// # Errors
///
/// If `value` fails to serialize.
pub fn embed_json(id: &str, value: &impl Serialize) -> serde_json::Result<Html> {
    let json = serde_json::value::to_raw_value(value)?;
    Ok(html! { script type="application/json" id=(id) { (json) } })
}
