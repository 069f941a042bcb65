//! Prints a pretrained BERT's final hidden states for one sentence, for
//! `tests/peers/check_states.py`.

use lexsmith_tagger::{Error, PretrainedEncoder};
use lexsmith_task::TaskContext;
use serde_json::json;

const DEFAULT_MODEL: &str = "google-bert/bert-base-chinese";
const TEXT: &str = "夜班发现PLC报警，液压站油温升到65度；更换冷却器后恢复正常。";

fn main() -> Result<(), Error> {
    let model = std::env::args().nth(1);
    let model = model.as_deref().unwrap_or(DEFAULT_MODEL);
    let encoder = PretrainedEncoder::open(model, &TaskContext::default())?;
    let (token_ids, hidden_states) = encoder.compute_hidden_states(TEXT)?;
    let output = json!({ "model": model, "text": TEXT, "ids": token_ids, "states": hidden_states });
    println!("{output}");
    Ok(())
}
