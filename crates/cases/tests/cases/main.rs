//! Case extraction from realistic input. Every sentence in these tests is synthetic.

#![cfg(test)]

mod cue_file;
mod diagnosis;
mod equipment;
mod examples;
mod extractor;
mod fixture;
mod properties;
mod splitting;
mod tables;
