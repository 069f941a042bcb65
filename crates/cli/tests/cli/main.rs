//! End-to-end tests of the `lexsmith` binary.
//!
//! They assert on message codes, JSON and data, so that no test depends on the wording of a message
//! or on the user's locale.

#![cfg(test)]

mod add;
mod cases;
mod command_output;
mod compare;
mod console;
mod corruption;
mod diagnostics;
mod documents;
mod download;
mod embed;
mod export;
mod fixture;
mod graph;
mod info;
mod init;
mod language;
mod lexicon_override;
mod lookup;
mod mine;
mod neo4j;
mod review;
mod run;
mod tagger;
mod test_directory;
mod usage;
