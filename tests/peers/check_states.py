"""Checks lexsmith's BERT against transformers on a pretrained checkpoint.

Reads the output of the tagger's `hidden_states` example from standard input.
"""

import json
import sys

import torch
from transformers import AutoTokenizer, BertModel

MAX_ABSOLUTE_ERROR = 1e-3


def main() -> None:
    actual = json.load(sys.stdin)
    tokenizer = AutoTokenizer.from_pretrained(actual["model"], do_lower_case=True)
    expected_ids = tokenizer(actual["text"])["input_ids"]
    if actual["ids"] != expected_ids:
        sys.exit(f"token ids differ: expected {expected_ids}, got {actual['ids']}")

    model = BertModel.from_pretrained(actual["model"])
    with torch.inference_mode():
        expected_states = model(torch.tensor([expected_ids])).last_hidden_state[0]
    error = (torch.tensor(actual["states"]) - expected_states).abs().max().item()
    print(f"Maximum absolute error over {len(expected_ids)} tokens: {error:.1e}")
    # The negated comparison also rejects NaN.
    if not error <= MAX_ABSOLUTE_ERROR:
        sys.exit(f"the error {error:.1e} exceeds the tolerance {MAX_ABSOLUTE_ERROR}")


if __name__ == "__main__":
    main()
