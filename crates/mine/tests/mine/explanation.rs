//! The explanations of ranked and excluded terms.

use lexsmith_lexicon::Status;
use lexsmith_mine::{CandidateFilter, ExclusionReason, TermExplanation};
use lexsmith_task::{Language, Message};
use serde_json::{Value, json};

use crate::fixture::{MiningFixture, create_terms};

const TEXT: &str = "深度指示器的罐耳磨损。深度指示器、罐耳和齿轮。齿轮啮合不当。轴承，以上。";

#[test]
fn contributions_sum_to_difference_from_mean_score() {
    let mut fixture = MiningFixture::new(&[TEXT]);
    fixture.terms = create_terms(Status::Accepted, "限速器").collect();
    let TermExplanation::Ranked(explanation) = fixture.explain_term("深度指示器") else {
        panic!("深度指示器 is not a candidate");
    };
    let candidates = fixture.mine_candidates().candidates;
    assert_eq!(candidates[explanation.rank - 1], explanation.candidate);
    let mean_score = candidates
        .iter()
        .map(|candidate| candidate.score)
        .sum::<f64>()
        / candidates.len() as f64;
    let points: f32 = explanation
        .contributions
        .iter()
        .map(|contribution| contribution.points)
        .sum();
    assert!((f64::from(points) - (explanation.candidate.score - mean_score)).abs() < 0.1);

    let group_points: Vec<_> = explanation
        .sum_points_by_group()
        .into_iter()
        .map(|(_, points)| points)
        .collect();
    assert!(group_points.is_sorted_by(|left, right| left >= right));
    assert!((group_points.iter().sum::<f32>() - points).abs() < 1e-4);
}

#[test]
fn explain_term_reports_exclusion_reason() {
    let mut fixture = MiningFixture::new(&[TEXT]);
    fixture.terms = create_terms(Status::Rejected, "軸承")
        .chain(create_terms(Status::Accepted, "限速器"))
        .collect();
    fixture.config.min_count = Some(2);
    fixture.config.max_length = 5;
    fixture.config.max_candidates = 1;
    let to_reason = |filter| ExclusionReason::Filtered { filter };
    for (term, expected) in [
        ("限速器", ExclusionReason::Accepted),
        ("轴承", ExclusionReason::Rejected),
        ("以上", ExclusionReason::StopWord),
        ("罐", ExclusionReason::TooShort),
        ("液压站", ExclusionReason::NotInCorpus),
        (
            "度指示器",
            ExclusionReason::InsideWords {
                segmentation: "深度 / 指示器".into(),
            },
        ),
        (
            "罐耳和齿轮",
            ExclusionReason::ContainsDelimiter { word: "和".into() },
        ),
        (
            "齿轮啮合",
            to_reason(CandidateFilter::MinCount { value: 2 }),
        ),
        (
            "齿轮啮合不当",
            to_reason(CandidateFilter::MaxLength { value: 5 }),
        ),
        (
            "深度",
            to_reason(CandidateFilter::MaxCandidates { value: 1 }),
        ),
    ] {
        assert_eq!(fixture.get_exclusion_reason(term), expected, "{term}");
    }
    assert_eq!(
        MiningFixture::new(&[TEXT]).get_exclusion_reason("耳磨损"),
        to_reason(CandidateFilter::MaxNesting { value: 0.9 })
    );
}

#[test]
fn explanation_serializes_with_documented_keys() {
    let list_keys = |object: &Value| {
        let mut keys = Vec::from_iter(object.as_object().unwrap().keys().cloned());
        keys.sort();
        keys
    };
    let fixture = MiningFixture::new(&[TEXT]);
    let ranked = json!(fixture.explain_term("深度指示器"));
    assert_eq!(
        list_keys(&ranked),
        [
            "documents",
            "frequency",
            "out_of",
            "rank",
            "reasons",
            "score",
            "term"
        ]
    );
    let contribution = &ranked["reasons"][0];
    assert_eq!(
        list_keys(contribution),
        ["aspect", "points", "signal", "value"]
    );
    assert_eq!(
        [&contribution["aspect"], &contribution["signal"]],
        ["frequency", "rate"]
    );

    let reason = ExclusionReason::NotInCorpus.render(Language::English);
    let expected = json!({"term": "液壓站", "rank": null, "absent": reason});
    assert_eq!(json!(fixture.explain_term("液壓站")), expected);
}
