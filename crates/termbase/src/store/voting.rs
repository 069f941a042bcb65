//! The operations of reviewers: casting, correcting and withdrawing votes.

use lexsmith_lexicon::sanitize_cell;

use super::implied_votes::{cast_implied_vote, restore_implied_votes, withdraw_implied_votes};
use super::record::JournalAction;
use super::term_store::TermStore;
use super::vote::{Vote, VoteResult};

impl TermStore {
    /// Returns the decisions that determine the status of the term `spelling`.
    pub fn list_active_votes(&self, spelling: &str) -> impl Iterator<Item = &Vote> + use<'_> {
        self.state.list_active_votes(spelling)
    }

    /// Returns, for each term, the votes that reviewers cast independently, oldest first. That
    /// excludes settlements, but includes the votes that they replaced.
    pub fn list_independent_votes(&self) -> impl Iterator<Item = impl Iterator<Item = &Vote>> {
        self.state.histories().values().map(|history| {
            history
                .iter_retained()
                .filter(|record| matches!(record.action, JournalAction::Vote | JournalAction::Late))
                .map(|record| &record.vote)
        })
    }

    /// Returns whether any reviewer has cast a vote with the term and revision of `vote`,
    /// regardless of its result.
    pub fn has_vote(&self, vote: &Vote) -> bool {
        let vote = self.sanitize_vote(vote);
        let history = self.state.get_history(&vote.term.term);
        history.is_some_and(|history| {
            history.iter_decisions().any(|record| {
                record.vote.seen_revision == vote.seen_revision && record.vote.term == vote.term
            })
        })
    }

    /// Casts `vote`, and accepts the canonical form that it names.
    ///
    /// A vote that contradicts another reviewer's creates a conflict. A vote whose `seen_revision`
    /// includes a conflict settles it. A vote that contradicts a later settlement, manual edit or
    /// word list is overruled.
    pub fn cast_vote(&mut self, vote: &Vote) -> VoteResult {
        let vote = self.sanitize_vote(vote);
        let spelling = &vote.term.term;
        self.warn_on_duplicate_key(spelling);
        let state = &mut self.state;
        if let Some(history) = state.get_history(spelling)
            && let Some(result) = history.classify_duplicate(&vote)
        {
            return result;
        }
        let previous = state.find_latest_vote(&vote.reviewer, spelling).cloned();
        let result = state.append_vote(vote.clone());
        if result != VoteResult::Overruled {
            if let Some(previous) = previous
                && previous.seen_revision <= vote.seen_revision
            {
                withdraw_implied_votes(state, &previous, &mut Vec::new());
            }
            cast_implied_vote(state, &vote);
        }
        result
    }

    /// Corrects a term boundary: rejects `original`, and accepts the term of `vote` instead. If
    /// both have the same key, this equals [`cast_vote`](Self::cast_vote).
    pub fn correct_term(&mut self, original: &str, vote: &Vote) -> VoteResult {
        let mut result = VoteResult::Unchanged;
        for vote in vote.expand_correction(original) {
            match (result, self.cast_vote(&vote)) {
                (VoteResult::Unchanged, VoteResult::Overruled) => return VoteResult::Overruled,
                (VoteResult::Unchanged, next_result) => result = next_result,
                _ => {}
            }
        }
        result
    }

    /// Withdraws the latest vote of `reviewer` on `spelling`, with the votes that it implied. The
    /// earlier vote or conflict that it replaced is reactivated.
    ///
    /// Returns `false` if `reviewer` has no active vote on the term.
    pub fn withdraw_vote(&mut self, reviewer: &str, spelling: &str) -> bool {
        let reviewer = sanitize_cell(reviewer);
        let state = &mut self.state;
        let Some(vote) = state.find_latest_vote(&reviewer, spelling).cloned() else {
            return false;
        };
        state.append_record(JournalAction::Withdraw, vote.clone());
        let mut withdrawn_votes = vec![vote.clone()];
        withdraw_implied_votes(state, &vote, &mut withdrawn_votes);
        for withdrawn in &withdrawn_votes {
            let reactivated = state.find_latest_vote(&reviewer, &withdrawn.term.term);
            if let Some(reactivated) = reactivated.cloned() {
                restore_implied_votes(state, &reactivated, &withdrawn_votes);
            }
        }
        true
    }

    /// Returns `vote` as the journal would store it.
    fn sanitize_vote(&self, vote: &Vote) -> Vote {
        // A revision that this journal has not reached belongs to a different journal.
        let seen_revision = if vote.seen_revision <= self.revision() {
            vote.seen_revision.min(self.state.committed_revision())
        } else {
            0
        };
        Vote {
            reviewer: sanitize_cell(&vote.reviewer),
            seen_revision,
            term: vote.term.to_sanitized(),
        }
    }
}
