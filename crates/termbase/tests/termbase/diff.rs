//! Comparison of two sets of terms.

use lexsmith_termbase::{TermDiff, parse_terms};
use serde_json::json;

#[test]
fn term_diff_serializes_each_kind_of_change() {
    let before = "X轴\tauto\tFPN\n大绳\taccepted\t\tA绳\n天轮\taccepted\tFLN\n小绳\taccepted\n";
    let after =
        "x轴\taccepted\tFLN\n大绳\taccepted\t\ta绳\n天轮\trejected\n小绳\tauto\t\t绳\n罐耳\n";
    let diff = TermDiff::new(&parse_terms(before).unwrap(), &parse_terms(after).unwrap());
    let expected = json!({
        "added": [{"term": "罐耳", "from": null, "to": null}],
        "removed": [{"term": "天轮", "from": "FLN", "to": null}],
        "retyped": [{"term": "x轴", "from": "FPN", "to": "FLN"}],
        "relinked": [{"term": "小绳", "from": null, "to": "绳"}],
        "respelled": [{"term": "x轴", "from": "X轴", "to": "x轴"}],
    });
    assert_eq!(json!(diff), expected);
    for (kind, changes) in diff.group_by_kind() {
        assert_eq!(json!(changes), expected[kind]);
    }
}
