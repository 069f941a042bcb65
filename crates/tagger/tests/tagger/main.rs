//! Tests of training and tagging through the public API.

#![cfg(test)]

mod fixture;
mod interruption;
mod tagging;
