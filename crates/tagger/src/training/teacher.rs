//! The teacher of distillation, and the weights that a student takes from it.

use std::path::{Path, PathBuf};

use candle_core::{Device, Tensor};
use nalgebra::DMatrix;

use crate::device::DeviceKind;
use crate::encoder::{TOKEN_EMBEDDINGS_NAME, is_backbone_tensor};
use crate::error::Result;
use crate::inference::{InferenceOptions, Tagger};
use crate::model_io::get_weights_path;
use crate::parameters::EMBEDDING_STANDARD_DEVIATION;
use crate::weights::{TensorMap, TensorStore, load_tensors};

pub(super) struct TeacherModel {
    pub tagger: Tagger,
    pub weights_path: PathBuf,
}

impl TeacherModel {
    pub(super) fn open(directory: &Path, device: DeviceKind) -> Result<Self> {
        let options = InferenceOptions {
            device,
            ..InferenceOptions::default()
        };
        Ok(Self {
            tagger: Tagger::open(directory, options)?,
            weights_path: get_weights_path(directory),
        })
    }

    /// Loads the weights of the embeddings and the encoder layers.
    pub(super) fn load_backbone_weights(&self) -> Result<TensorStore> {
        let mut tensors = load_tensors(&self.weights_path)?;
        tensors.retain(|name, _| is_backbone_tensor(name));
        Ok(TensorStore::from_tensors(&self.weights_path, tensors))
    }

    /// Returns the token embeddings projected on their first `dimension` principal components, or
    /// no weights if they have fewer. A BiLSTM that starts from them has similar embeddings for
    /// similar characters, including those absent from its training texts.
    pub(super) fn project_token_embeddings(&self, dimension: usize) -> Result<TensorStore> {
        let table = TensorStore::open(&self.weights_path)?.get_tensor(TOKEN_EMBEDDINGS_NAME)?;
        if table.dim(1)? < dimension {
            return Ok(TensorStore::default());
        }
        let centred = table.broadcast_sub(&table.mean_keepdim(0)?)?;
        let projected = centred.matmul(&compute_principal_axes(&centred, dimension)?.t()?)?;
        // The learning rate is tuned for the scale of a randomly initialized table.
        let root_mean_square = projected.sqr()?.mean_all()?.sqrt()?;
        let scale = f64::from(EMBEDDING_STANDARD_DEVIATION);
        let scaled = (projected.broadcast_div(&root_mean_square)? * scale)?;
        let tensors = TensorMap::from([(TOKEN_EMBEDDINGS_NAME.to_owned(), scaled)]);
        Ok(TensorStore::from_tensors(&self.weights_path, tensors))
    }
}

/// Returns the first `axis_count` principal axes of the rows of `centred`, one in each row.
fn compute_principal_axes(centred: &Tensor, axis_count: usize) -> Result<Tensor> {
    let dimension = centred.dim(1)?;
    let scatter = centred.t()?.matmul(centred)?.flatten_all()?;
    let eigen =
        DMatrix::<f32>::from_vec(dimension, dimension, scatter.to_vec1()?).symmetric_eigen();
    let mut indices: Vec<_> = (0..dimension).collect();
    indices.sort_by(|&left, &right| eigen.eigenvalues[right].total_cmp(&eigen.eigenvalues[left]));
    let axes = eigen.eigenvectors.select_columns(&indices[..axis_count]);
    let shape = (axis_count, dimension);
    Ok(Tensor::from_slice(axes.as_slice(), shape, &Device::Cpu)?)
}
