//! The `tfidf` method, on a worked example and on edge cases.

use lexsmith_mine::{ExclusionReason, MiningMethod};
use serde_json::json;

use crate::fixture::{MiningFixture, list_terms};

fn create_tfidf_fixture(documents: &[&str]) -> MiningFixture {
    let mut fixture = MiningFixture::new(documents);
    fixture.config.method = MiningMethod::Tfidf;
    fixture
}

/// IDF is ln(4/2) + 1 = 1.693147 in one document, ln(4/3) + 1 = 1.287682 in two, and 1 in all.
///
/// | Document | TF × IDF, descending | Removed |
/// |---|---|---|
/// | 0 | 轴承 1 × 1.287682, 齿轮 ¼ × 1.693147, 电机 ¼ × 1 | 齿轮 by `min_frequency`, 电机 by `top_words` |
/// | 1 | 电机 1 × 1, 轴承 ½ × 1.287682 | none |
/// | 2 | 油泵 1 × 1.693147, 阀门 ½ × 1.693147, 电机 ½ × 1 | 电机 by `top_words` |
#[test]
fn scores_match_worked_example() {
    let mut fixture = create_tfidf_fixture(&[
        "轴承，轴承，轴承，轴承，齿轮，电机。",
        "电机，电机，轴承，以及，以及，以及。",
        "油泵，油泵，阀门，电机。",
    ]);
    fixture.config.top_words = 2;
    fixture.config.min_frequency = 0.5;
    let result = fixture.mine_candidates();
    let actual: Vec<_> = result
        .candidates
        .iter()
        .map(|candidate| {
            format!(
                "{} {:.6} {} {}",
                candidate.term, candidate.score, candidate.frequency, candidate.document_count
            )
        })
        .collect();
    let expected = [
        "轴承 1.931523 5 2",
        "油泵 1.693147 2 1",
        "电机 1.000000 4 3",
        "阀门 0.846574 1 1",
    ];
    assert_eq!(actual, expected);
    let expected_filters = json!([
        {"name": "stop words and numbers", "removed": 1},
        {"name": "top_words = 2", "removed": 0},
        {"name": "min_frequency = 0.5", "removed": 1},
        {"name": "earlier rejections", "removed": 0},
    ]);
    assert_eq!(json!(result.filters), expected_filters);
}

#[test]
fn single_document_is_ranked_by_frequency() {
    let result = create_tfidf_fixture(&["电机，轴承。齿轮，轴承。齿轮的轴承。"]).mine_candidates();
    assert_eq!(list_terms(&result), ["轴承", "齿轮", "电机"]);
}

#[test]
fn duplicate_sentences_count_once() {
    let documents = [
        "轴承磨损。版权保留。",
        "轴承磨损。版权保留。",
        "版权保留。\n齿轮断裂。",
    ];
    let result = create_tfidf_fixture(&documents).mine_candidates();
    assert_eq!(result.document_count, 2);
    assert!(list_terms(&result).contains(&"版权"));
    assert!(
        result
            .candidates
            .iter()
            .all(|candidate| candidate.frequency == 1)
    );
}

#[test]
fn words_do_not_cross_brackets_or_lines() {
    let text = "主轴(前端)轴承\n第九章附带说明\n天轮衬垫\n深度指示器失灵。检查深度指示器。";
    let result = create_tfidf_fixture(&[text, "电机"]).mine_candidates();
    let terms = list_terms(&result);
    assert!(
        terms.contains(&"主轴") && terms.contains(&"指示器"),
        "{terms:?}"
    );
    for fragment in ["轴前", "说明天轮", "明天", "度指示器"] {
        assert!(!terms.contains(&fragment), "{fragment}");
    }
}

#[test]
fn candidate_uses_most_frequent_spelling() {
    let text = "ｐｌｃ。PLC报警。开机以后，PLC的输入指示灯全部熄灭。又见PLC。";
    let result = create_tfidf_fixture(&[text]).mine_candidates();
    let candidate = &result.candidates[0];
    assert_eq!((candidate.term.as_str(), candidate.frequency), ("PLC", 4));
    assert_eq!(
        candidate.contexts[0].text,
        "开机以后，PLC的输入指示灯全部熄灭。"
    );
}

#[test]
fn topic_restricts_paragraphs_and_compound_is_explained() {
    let mut fixture = create_tfidf_fixture(&["水泵的叶轮磨损。\n深度指示器的齿轮磨损。"]);
    fixture.config.topic = vec!["水泵".into()];
    assert_eq!(
        list_terms(&fixture.mine_candidates()),
        ["水泵", "叶轮", "磨损"]
    );
    let expected = ExclusionReason::MultipleWords {
        segmentation: "叶轮 / 磨损".into(),
    };
    assert_eq!(fixture.get_exclusion_reason("叶轮磨损"), expected);
}
