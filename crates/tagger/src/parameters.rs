//! Construction of a model's parameters from stored weights or from an initializer.
//!
//! The builder decides whether each linear layer is trainable or prepacked in int8 or f32, so
//! training, frozen layers and inference all share one forward pass.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use candle_core::{Device, Tensor};
use lexsmith_ops::{Backend, LayerNorm, Linear, Parameter, Precision};
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::config::EncoderConfig;
use crate::error::Result;
use crate::random::create_rng;
use crate::weights::TensorStore;

pub(crate) const EMBEDDING_STANDARD_DEVIATION: f32 = 0.1;

pub(crate) struct ParameterBuilder<'a> {
    weights: &'a TensorStore,
    backend: Backend,
    precision: Precision,
    /// `None` for inference.
    training_options: Option<ParameterOptions>,
    parameters: Mutex<Vec<NamedParameter>>,
}

/// The training settings that affect how parameters are built.
#[derive(Clone, Copy, Default)]
pub(crate) struct ParameterOptions {
    pub seed: u64,
    pub dropout_rate: f32,
    /// The number of leading BERT layers that are not trained. The embeddings are frozen together
    /// with the first layer.
    pub frozen_layer_count: usize,
}

/// A set of parameters that share a learning rate and a source of initial values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ParameterGroup {
    /// Loaded from the weights, and not trained.
    Frozen,
    /// Loaded from the weights.
    Pretrained,
    /// Loaded from the weights if present, and otherwise initialized.
    New,
    /// As `New`, with the learning rate of a CRF's transitions.
    Transitions,
}

pub(crate) struct NamedParameter {
    pub name: String,
    pub parameter: Parameter,
    pub group: ParameterGroup,
    pub has_weight_decay: bool,
}

/// The distribution of a parameter that the weights lack.
#[derive(Clone, Copy)]
pub(crate) enum ParameterInit {
    Constant(f32),
    /// A normal distribution with zero mean and this standard deviation.
    Normal(f32),
}

impl ParameterInit {
    pub(crate) const ZERO: Self = Self::Constant(0.0);
}

impl<'a> ParameterBuilder<'a> {
    /// Creates a builder that loads every parameter from `weights`, and prepacks linear layers in
    /// `precision` if `backend` supports it.
    pub(crate) fn new_inference(
        weights: &'a TensorStore,
        backend: Backend,
        precision: Precision,
    ) -> Self {
        Self {
            weights,
            backend,
            precision,
            training_options: None,
            parameters: Mutex::default(),
        }
    }

    /// Creates a builder that initializes the new parameters that `weights` lacks. Frozen layers
    /// run in int8.
    pub(crate) fn new_training(
        weights: &'a TensorStore,
        backend: Backend,
        options: ParameterOptions,
    ) -> Self {
        Self {
            training_options: Some(options),
            ..Self::new_inference(weights, backend, Precision::Int8)
        }
    }

    pub(crate) fn backend(&self) -> &Backend {
        &self.backend
    }

    pub(crate) fn dropout_rate(&self) -> f32 {
        self.training_options.unwrap_or_default().dropout_rate
    }

    pub(crate) fn frozen_layer_count(&self) -> usize {
        self.training_options.unwrap_or_default().frozen_layer_count
    }

    pub(crate) fn create_scope(
        &'a self,
        prefix: &'a str,
        group: ParameterGroup,
    ) -> ParameterScope<'a> {
        ParameterScope {
            builder: self,
            prefix,
            group,
            device: self.backend.device(),
            precision: self.precision,
        }
    }

    /// Returns the parameters that were built for training, sorted by name.
    pub(crate) fn into_parameters(self) -> Vec<NamedParameter> {
        let mut parameters = self
            .parameters
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        parameters.sort_by(|left, right| left.name.cmp(&right.name));
        parameters
    }
}

/// A builder of the parameters whose names share a prefix.
#[derive(Clone, Copy)]
pub(crate) struct ParameterScope<'a> {
    builder: &'a ParameterBuilder<'a>,
    prefix: &'a str,
    group: ParameterGroup,
    device: &'a Device,
    precision: Precision,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ParameterRole {
    LinearWeight,
    EmbeddingTable,
    Other,
}

impl ParameterScope<'_> {
    /// Returns a scope for operations that run on the CPU with every backend.
    pub(crate) fn with_cpu_device(self) -> Self {
        Self {
            device: &Device::Cpu,
            ..self
        }
    }

    /// Returns a scope for layers that are too small to benefit from quantization.
    pub(crate) fn with_full_precision(self) -> Self {
        Self {
            precision: Precision::F32,
            ..self
        }
    }

    pub(crate) fn build_parameter(
        &self,
        name: &str,
        shape: &[usize],
        init: ParameterInit,
    ) -> Result<Parameter> {
        let values = self.load_or_initialize_values(name, shape, init)?;
        self.register_parameter(name, shape, values, ParameterRole::Other)
    }

    pub(crate) fn build_embedding_table(
        &self,
        name: &str,
        row_count: usize,
        hidden_size: usize,
    ) -> Result<Parameter> {
        let shape = [row_count, hidden_size];
        let init = ParameterInit::Normal(EMBEDDING_STANDARD_DEVIATION);
        let values = self.load_or_initialize_values(name, &shape, init)?;
        self.register_parameter(name, &shape, values, ParameterRole::EmbeddingTable)
    }

    pub(crate) fn build_layer_norm(&self, name: &str, config: EncoderConfig) -> Result<LayerNorm> {
        let build_vector = |suffix: &str, init| {
            self.build_parameter(&format!("{name}.{suffix}"), &[config.hidden_size], init)
        };
        Ok(LayerNorm {
            weight: build_vector("weight", ParameterInit::Constant(1.0))?,
            bias: build_vector("bias", ParameterInit::ZERO)?,
            epsilon: config.layer_norm_epsilon,
        })
    }

    pub(crate) fn build_linear(
        &self,
        name: &str,
        input_size: usize,
        output_size: usize,
        init: ParameterInit,
    ) -> Result<Linear> {
        let bias =
            self.build_parameter(&format!("{name}.bias"), &[output_size], ParameterInit::ZERO)?;
        self.build_affine_layer(name, [output_size, input_size], init, Some(bias))
    }

    pub(crate) fn build_linear_without_bias(
        &self,
        name: &str,
        input_size: usize,
        output_size: usize,
        init: ParameterInit,
    ) -> Result<Linear> {
        self.build_affine_layer(name, [output_size, input_size], init, None)
    }

    fn build_affine_layer(
        &self,
        name: &str,
        shape: [usize; 2],
        init: ParameterInit,
        bias: Option<Parameter>,
    ) -> Result<Linear> {
        let name = format!("{name}.weight");
        let values = self.load_or_initialize_values(&name, &shape, init)?;
        let is_training = self.builder.training_options.is_some();
        let is_trainable = is_training && self.group != ParameterGroup::Frozen;
        if is_trainable || !matches!(self.builder.backend, Backend::Fused) {
            let weight =
                self.register_parameter(&name, &shape, values, ParameterRole::LinearWeight)?;
            return Ok(Linear::new(weight, bias));
        }
        let bias = bias.map(|bias| bias.value().to_vec1()).transpose()?;
        let linear = Linear::new_prepacked(&values, shape[1], bias.as_deref(), self.precision);
        if is_training {
            // The saved model also needs the weights of frozen layers.
            self.register_parameter(&name, &shape, values, ParameterRole::LinearWeight)?;
        }
        Ok(linear)
    }

    fn qualify_name(&self, name: &str) -> String {
        format!("{}.{name}", self.prefix)
    }

    fn load_or_initialize_values(
        &self,
        name: &str,
        shape: &[usize],
        init: ParameterInit,
    ) -> Result<Cow<'_, [f32]>> {
        let (name, weights) = (self.qualify_name(name), self.builder.weights);
        if let Some(options) = self.builder.training_options
            && let ParameterGroup::New | ParameterGroup::Transitions = self.group
            && !weights.contains(&name)
        {
            let mut rng = create_rng(options.seed, name);
            let sample_value = |_| match init {
                ParameterInit::Constant(value) => value,
                ParameterInit::Normal(deviation) => {
                    deviation * rng.sample::<f32, _>(StandardNormal)
                }
            };
            return Ok(Vec::from_fn(shape.iter().product(), sample_value).into());
        }
        weights.get_values(&name, shape)
    }

    fn register_parameter(
        &self,
        name: &str,
        shape: &[usize],
        values: Cow<[f32]>,
        role: ParameterRole,
    ) -> Result<Parameter> {
        let tensor = Tensor::from_vec(values.into_owned(), shape, self.device)?;
        if self.builder.training_options.is_none() {
            return Ok(Parameter::new_frozen(tensor));
        }
        let parameter = match (self.group, role) {
            (ParameterGroup::Frozen, _) => Parameter::new_frozen(tensor),
            (_, ParameterRole::EmbeddingTable) => Parameter::new_trainable_embedding(&tensor)?,
            _ => Parameter::new_trainable(&tensor)?,
        };
        self.builder
            .parameters
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(NamedParameter {
                name: self.qualify_name(name),
                parameter: parameter.clone(),
                group: self.group,
                has_weight_decay: role == ParameterRole::LinearWeight,
            });
        Ok(parameter)
    }
}
