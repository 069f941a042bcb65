//! The HTML of the review page, with its embedded scripts, styles and configuration.

use std::path::Path;

use lexsmith_page::{Page, SERIES_COLOURS, Script, embed_json, include_modules};
use lexsmith_review::parse_reviewer_name;
use lexsmith_task::Language;
use serde::Serialize;

use crate::error::Error;

const SCRIPT: Script = Script {
    modules: include_modules!("web":
        "main", "api_client", "components", "context_list", "controls", "decisions", "dialogs",
        "draft", "header", "keyboard", "labels", "page_config", "queue", "queue_panel", "sidebar",
        "state", "term_card",
    ),
    message_prefix: "web-page-",
};

/// The number of hexadecimal digits in a lexicon id.
const LEXICON_ID_LENGTH: usize = 16;

/// The settings that are embedded in the page. `js/page_config.js` reads them.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReviewPageConfig {
    lexicon_name: String,
    /// A hash of the lexicon directory's path. Requests include it, so that an open page cannot
    /// vote in another lexicon that is later served on the same port.
    pub lexicon_id: String,
    reviewer: Option<String>,
    /// The number of `--series-N` colours that are available for entity types.
    colour_count: usize,
    #[serde(skip)]
    default_language: Language,
}

impl ReviewPageConfig {
    pub fn new(
        lexicon_directory: &Path,
        reviewer: Option<&str>,
        default_language: Language,
    ) -> Result<Self, Error> {
        let path = lexicon_directory
            .canonicalize()
            .map_err(|source| Error::ResolveDirectory {
                path: lexicon_directory.to_owned(),
                source,
            })?;
        let path_hash = blake3::hash(path.as_os_str().as_encoded_bytes());
        Ok(Self {
            lexicon_name: path.file_name().unwrap_or_default().display().to_string(),
            lexicon_id: path_hash.to_hex()[..LEXICON_ID_LENGTH].to_owned(),
            reviewer: reviewer
                .map(parse_reviewer_name)
                .transpose()?
                .map(str::to_owned),
            colour_count: SERIES_COLOURS.len(),
            default_language,
        })
    }

    /// Renders the page in `language`, or in the default language if that is `None`.
    pub fn render_page(&self, language: Option<Language>) -> serde_json::Result<String> {
        let page = Page {
            title: &self.lexicon_name,
            language: language.unwrap_or(self.default_language),
            style: include_str!("style.css"),
            body: embed_json("page-config", self)?,
            script: Some(SCRIPT),
        };
        Ok(page.render())
    }
}
