//! Compares each fused operation with its composed candle form, and with finite differences.

#![cfg(test)]

mod crf;
mod gradient_check;
mod layers;
mod lstm;
mod optimizer;
mod tensors;
