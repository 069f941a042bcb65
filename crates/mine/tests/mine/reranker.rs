//! The effect of review decisions on the order and the suggested types.

use lexsmith_lexicon::{Candidate, Status, Term};
use lexsmith_mine::Reranker;

use crate::fixture::{MiningFixture, create_terms, expect_candidate, list_terms};

/// Five gauges (表), then five valves (阀).
const WORDS: &str = "温度表 压力表 电流表 电压表 转速表 安全阀 溢流阀 减压阀 单向阀 节流阀";

fn create_candidates() -> Vec<Candidate> {
    WORDS
        .split(' ')
        .map(|word| Candidate {
            term: word.into(),
            ..Candidate::default()
        })
        .collect()
}

fn rerank_terms<'a>(candidates: &'a [Candidate], terms: &[Term]) -> Vec<&'a str> {
    let ranking = Reranker::new(candidates).rank_candidates(terms);
    ranking
        .candidate_indices()
        .iter()
        .map(|&index| candidates[index].term.as_str())
        .collect()
}

/// Returns three accepted valves and three rejected gauges.
fn create_decisions() -> Vec<Term> {
    create_terms(Status::Accepted, "安全閥 溢流阀 减压阀")
        .chain(create_terms(Status::Rejected, "温度表 压力表 电流表"))
        .collect()
}

fn join_last_chars(terms: &[&str]) -> String {
    terms
        .iter()
        .filter_map(|term| term.chars().last())
        .collect()
}

#[test]
fn rank_candidates_promotes_similar_and_omits_decided() {
    assert_eq!(
        join_last_chars(&rerank_terms(&create_candidates(), &create_decisions())),
        "阀阀表表"
    );
}

#[test]
fn rank_candidates_trains_without_rejections() {
    let terms: Vec<_> = create_terms(Status::Accepted, "安全阀 溢流阀 减压阀").collect();
    assert!(join_last_chars(&rerank_terms(&create_candidates(), &terms)).starts_with("阀阀"));
}

#[test]
fn rank_candidates_does_not_train_on_auto_terms_or_conflicts() {
    let terms: Vec<_> = create_terms(Status::Auto, "安全阀 溢流阀 减压阀")
        .chain(create_terms(Status::Conflict, "温度表"))
        .collect();
    assert_eq!(
        rerank_terms(&create_candidates(), &terms),
        Vec::from_iter(WORDS.split(' ').skip(1))
    );
    assert!(rerank_terms(&[], &terms).is_empty());
}

#[test]
fn mine_candidates_applies_each_decision_once() {
    let mut fixture = MiningFixture::new(&[&WORDS.replace(' ', "。")]);
    fixture.terms = create_decisions();
    fixture
        .terms
        .extend(create_terms(Status::Accepted, "截止阀"));
    fixture.terms[1].entity_type = Some("PART".into());
    let result = fixture.mine_candidates();
    let mut complete_terms = list_terms(&result);
    complete_terms.retain(|term| term.chars().count() == 3);
    assert_eq!(join_last_chars(&complete_terms), "阀阀表表");
    assert_eq!(
        rerank_terms(&result.candidates, &fixture.terms),
        list_terms(&result)
    );
    assert_eq!(
        expect_candidate(&result, "节流阀")
            .suggested_type
            .as_deref(),
        Some("PART")
    );
}

#[test]
fn suggest_type_uses_shared_suffix_or_prefix() {
    let create_typed_terms = |entity_type: &'static str, words| {
        create_terms(Status::Accepted, words).map(move |term| Term {
            entity_type: Some(entity_type.into()),
            ..term
        })
    };
    let terms: Vec<_> = create_typed_terms("PART", "溢流阀 安全阀 主轴 闸瓦")
        .chain(create_typed_terms("FAULT", "油温过高 电压过高"))
        .chain(create_typed_terms("REPAIR", "更换闸瓦 更换滤芯 更换油封"))
        .collect();
    let ranking = Reranker::new(&[]).rank_candidates(&terms);
    let suggested_types =
        ["電磁閥", "水位过高", "更换钢丝绳", "罐笼"].map(|term| ranking.suggest_type(term));
    assert_eq!(
        suggested_types,
        [Some("PART"), Some("FAULT"), Some("REPAIR"), None]
    );
}
