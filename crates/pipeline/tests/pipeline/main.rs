//! Tests of the pipeline's API. The command-line tests cover the results of each stage.

#![cfg(test)]

mod build_cache;
mod cancellation;
mod cases;
mod config;
mod fixture;
mod generated_files;
mod init;
mod reports;
mod tagging;
