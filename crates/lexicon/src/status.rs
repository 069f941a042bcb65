//! The review status of a term.

use lexsmith_task::Message;
use lexsmith_text::to_key;
use serde::Serialize;

/// The review status of a term.
///
/// It renders in the user's language. Stored files use [`name`](Self::name), which is also its
/// serialized form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Message)]
#[serde(rename_all = "lowercase")]
#[message(prefix = "lexicon-status")]
pub enum Status {
    /// Accepted by a reviewer.
    Accepted,
    /// Rejected by a reviewer: not used, and not offered for review again.
    Rejected,
    /// Reviewers disagree: not used until the conflict is resolved.
    Conflict,
    /// Selected from the top-ranked candidates: used, but still offered for review.
    Auto,
}

/// The aliases of each status, normalized and separated by spaces.
const STATUS_ALIASES: [(Status, &str); 4] = [
    (
        Status::Accepted,
        "accepted accept a yes y ok true 1 1.0 keep approve approved include v √ ✓ ✔ ✅ ☑ ○ \
         接受 已接受 是 对 要 好 可以 同意 通过 保留 采纳 采用 收录 正确 确认",
    ),
    (
        Status::Rejected,
        "rejected reject r no n false 0 0.0 drop delete remove exclude × ✗ ✘ ✕ ✖ ❌ \
         拒绝 已拒绝 否 不 不是 错 不对 不要 不接受 不同意 不通过 不保留 不采纳 不采用 不收录 \
         删 删除 剔除 驳回 错误",
    ),
    (Status::Conflict, "conflict 冲突 分歧"),
    (Status::Auto, "auto 自动"),
];

impl Status {
    /// Parses `input` as a status name or one of its English or Chinese aliases.
    ///
    /// A bare `x` is not an alias, because it means "selected" to some users and "wrong" to others.
    pub fn parse(input: &str) -> Option<Self> {
        Self::from_alias(input).or_else(|| {
            Self::from_alias(to_key(input).trim_end_matches(['。', '.', '!', '\u{fe0f}']))
        })
    }

    /// Returns whether terms with this status are matched, embedded and compiled.
    pub fn is_used(self) -> bool {
        matches!(self, Self::Accepted | Self::Auto)
    }

    /// Returns the name that `terms.tsv` and `votes.tsv` store.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Rejected => "rejected",
            Self::Conflict => "conflict",
            Self::Auto => "auto",
        }
    }

    fn from_alias(input: &str) -> Option<Self> {
        STATUS_ALIASES.iter().find_map(|&(status, aliases)| {
            let is_alias = aliases.split(' ').any(|alias| alias == input);
            is_alias.then_some(status)
        })
    }
}
