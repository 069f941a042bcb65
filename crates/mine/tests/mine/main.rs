//! Tests of the crate's public API. All the sentences are model-written.

#![cfg(test)]

mod config;
mod entities;
mod explanation;
mod fixture;
mod phrases;
mod progress;
mod reranker;
mod tfidf;
