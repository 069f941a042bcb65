//! The layers of a tagger as fused candle operations, with their gradients and their optimizer.
//!
//! Operations take and return packed batches: a matrix with one row per token and no padding, plus
//! the lengths of its sequences. A [`ForwardContext`] selects training or inference, and the
//! [`Backend`]: fused CPU kernels, or the same mathematics in candle's operations for a GPU.
//!
//! ```
//! use candle_core::{Device, Tensor};
//! use lexsmith_ops::{
//!     Activation, AdamW, Backend, ForwardContext, Linear, ParamGroupOptions, Parameter,
//! };
//!
//! let weight = Parameter::new_trainable(&Tensor::new(&[[1f32, 2.]], &Device::Cpu)?)?;
//! let layer = Linear::new(weight.clone(), None);
//! let options = ParamGroupOptions { learning_rate: 0.1, weight_decay: 0.0 };
//! let mut optimizer = AdamW::new(Backend::Fused, vec![(weight.clone(), options)])?;
//!
//! let context = ForwardContext::new_training(Backend::Fused, 7)?;
//! let input = Tensor::new(&[[3f32, -4.]], &Device::Cpu)?;
//! let loss = layer.forward(&input, Activation::None, &context)?.sum_all()?;
//! optimizer.accumulate_gradients(&loss)?;
//! optimizer.step(1.0, 1.0)?;
//! assert_eq!(weight.value().to_vec2::<f32>()?, [[0.9, 2.1]]);
//! # Ok::<(), candle_core::Error>(())
//! ```

mod activation;
mod adamw;
mod attention;
mod autograd;
mod crf;
mod dropout;
mod dropout_mask;
mod embedding;
mod forward_context;
mod layer_norm;
mod linear;
mod lstm;
mod matmul;
mod packed_batch;
mod parameter;
mod prepacked;
mod simd;
mod softmax;
mod storage;
mod word_attention;

pub use activation::Activation;
pub use adamw::{AdamW, ParamGroupOptions};
pub use attention::apply_self_attention;
pub use crf::{Crf, CrfLattice, CrfScorer, ExpectedCounts, SpanMarginal, TransitionConstraints};
pub use dropout::apply_dropout;
pub use embedding::sum_embeddings;
pub use forward_context::{Backend, ForwardContext};
pub use layer_norm::LayerNorm;
pub use linear::Linear;
pub use lstm::BiLstm;
pub use parameter::Parameter;
pub use prepacked::Precision;
pub use word_attention::{MAX_WORDS_PER_TOKEN, WordSlots, apply_word_attention};
