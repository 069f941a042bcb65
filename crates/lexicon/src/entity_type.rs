//! The user-defined entity types of a lexicon.

use std::ops::Deref;

use lexsmith_task::Message;
use lexsmith_text::to_key;
use serde::{Deserialize, Serialize};

/// The label of a term that has no entity type.
pub const UNTYPED_LABEL: &str = "TERM";

/// An entity type, declared as `"FLN"` or `{ name = "FLN", display = "故障部位" }`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum EntityType {
    /// A type whose display name is its name.
    Plain(String),
    /// A type with a separate display name.
    Displayed {
        /// The name in terms and labels.
        name: String,
        /// The name in review sheets and pages.
        display: String,
    },
}

impl EntityType {
    /// Returns the name in terms and labels.
    pub fn name(&self) -> &str {
        let (Self::Plain(name) | Self::Displayed { name, .. }) = self;
        name
    }

    /// Returns the name in review sheets and pages.
    pub fn display_name(&self) -> &str {
        let (Self::Plain(display) | Self::Displayed { display, .. }) = self;
        display
    }

    /// Returns whether `key` is the name, the display name, or both in either order.
    fn has_alphanumeric_key(&self, key: &str) -> bool {
        let [name, display_name] = [self.name(), self.display_name()].map(to_alphanumeric_key);
        key == name
            || key == display_name
            || key.strip_prefix(&name) == Some(&display_name)
            || key.strip_prefix(&display_name) == Some(&name)
    }
}

/// The `types` list of `lexicon.toml`. An empty list allows any entity type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EntityTypes(Vec<EntityType>);

/// An entity type that is undeclared, or declared ambiguously.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Message)]
#[message(prefix = "lexicon-entity-type")]
#[expect(missing_docs, reason = "the catalog describes the fields")]
pub enum EntityTypeError {
    /// `name` matches none of the declared types.
    Unknown {
        name: String,
        known_names: Vec<String>,
    },
    /// The display name of the type `name` is empty, or resolves to another type.
    Ambiguous { name: String },
}

impl EntityTypes {
    /// Resolves user `input` to the name of an entity type, or to `None` if it is blank.
    ///
    /// `input` may be the name, the display name or both. Width, case and punctuation are ignored.
    ///
    /// # Errors
    ///
    /// If types are declared and `input` matches none of them.
    pub fn resolve_name(&self, input: &str) -> Result<Option<String>, EntityTypeError> {
        let input = input.trim();
        if input.is_empty() {
            return Ok(None);
        }
        if self.is_empty() || self.find_by_name(input).is_some() {
            return Ok(Some(input.to_owned()));
        }
        let key = to_alphanumeric_key(input);
        let to_name = |entity_type: &EntityType| entity_type.name().to_owned();
        let mut entity_types = self.iter();
        match entity_types.find(|entity_type| entity_type.has_alphanumeric_key(&key)) {
            Some(entity_type) => Ok(Some(to_name(entity_type))),
            None => Err(EntityTypeError::Unknown {
                name: input.to_owned(),
                known_names: self.iter().map(to_name).collect(),
            }),
        }
    }

    /// Returns the display name of the type `name`, or `name` itself if it is not declared.
    pub fn get_display_name<'a>(&'a self, name: &'a str) -> &'a str {
        self.find_by_name(name)
            .map_or(name, EntityType::display_name)
    }

    /// Checks that the display name of each type resolves to that type.
    ///
    /// # Errors
    ///
    /// If a display name is empty, or resolves to another type.
    pub fn validate(&self) -> Result<(), EntityTypeError> {
        self.iter().try_for_each(|entity_type| {
            let name = entity_type.name();
            let resolved_name = self.resolve_name(entity_type.display_name())?;
            (resolved_name.as_deref() == Some(name)).ok_or_else(|| EntityTypeError::Ambiguous {
                name: name.to_owned(),
            })
        })
    }

    fn find_by_name(&self, name: &str) -> Option<&EntityType> {
        self.iter().find(|entity_type| entity_type.name() == name)
    }
}

impl Deref for EntityTypes {
    type Target = [EntityType];

    fn deref(&self) -> &[EntityType] {
        &self.0
    }
}

impl From<Vec<EntityType>> for EntityTypes {
    fn from(entity_types: Vec<EntityType>) -> Self {
        Self(entity_types)
    }
}

impl FromIterator<EntityType> for EntityTypes {
    fn from_iter<I: IntoIterator<Item = EntityType>>(entity_types: I) -> Self {
        Self(Vec::from_iter(entity_types))
    }
}

fn to_alphanumeric_key(text: &str) -> String {
    to_key(text).replace(|c: char| !c.is_alphanumeric(), "")
}
