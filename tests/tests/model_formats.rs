//! Models that earlier releases wrote. Never regenerate the files.

use lexsmith_pipeline::tagger::{InferenceOptions, Precision};
use lexsmith_pipeline::{TaggingModel, TaskContext};
use lexsmith_tests::resolve_repository_path;

#[test]
fn model_of_every_version_tags_same_entities() {
    for name in [
        "model-v1/bert",
        "model-v1/paper",
        "model-v1/bilstm",
        "model-v2/softmax",
        "model-v2/bilstm-crf",
    ] {
        for precision in [Precision::Int8, Precision::F32] {
            let directory = resolve_repository_path("tests/formats").join(name);
            let options = InferenceOptions {
                precision,
                ..InferenceOptions::default()
            };
            let model = TaggingModel::open(directory, options).unwrap();
            let mentions = model.tag(&["正常。齿轮断裂正常"], &TaskContext::default());
            let mentions = mentions.unwrap().concat();
            let entities: Vec<_> = mentions
                .iter()
                .map(|mention| (mention.entity.span.range(), &*mention.entity.label))
                .collect();
            assert_eq!(entities, [(3..5, "FLN"), (5..7, "FPN")], "{name}");
        }
    }
}
