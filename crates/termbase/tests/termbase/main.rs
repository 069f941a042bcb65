//! Tests of the store, import, export and diff, through the public API.
#![cfg(test)]

mod cached_store;
mod candidates;
mod corrections;
mod crash_recovery;
mod diff;
mod export;
mod fixture;
mod manual_edits;
mod terms_file;
mod undo;
mod voting;
mod word_list;
mod word_list_errors;
