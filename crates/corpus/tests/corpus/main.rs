//! Tests of the public API, on files in every supported format.

#![cfg(test)]

mod annotations;
mod atomic_write;
mod corpus;
mod corruption;
mod fixture;
mod formats;
mod limits;
mod pdf;
mod pdf_builder;
mod tables;
mod text_files;
