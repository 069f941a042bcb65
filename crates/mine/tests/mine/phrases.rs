//! The `phrases` method, on edge cases of tokenization, deduplication and filtering.

use std::assert_matches;

use lexsmith_lexicon::CandidateContext;
use lexsmith_mine::{CandidateFilter, Error, MiningMethod, MiningResult};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::fixture::{MiningFixture, expect_candidate, list_terms};

fn mine_documents(documents: &[&str]) -> MiningResult {
    MiningFixture::new(documents).mine_candidates()
}

#[track_caller]
fn assert_no_candidate_contains(result: &MiningResult, substrings: &[&str]) {
    for substring in substrings {
        let matching_term = list_terms(result)
            .into_iter()
            .find(|term| term.contains(substring));
        assert_eq!(matching_term, None, "{substring}");
    }
}

fn format_contexts(result: &MiningResult, term: &str) -> Vec<String> {
    let contexts = expect_candidate(result, term).contexts.iter();
    contexts
        .map(|CandidateContext { file, line, text }| format!("{file}:{line} {text}"))
        .collect()
}

#[test]
fn phrases_do_not_cross_brackets_lines_or_cells() {
    let result = mine_documents(&[
        "主轴(前端)轴承发热。更换主轴(前端)轴承。主轴(前端)轴承有异响。",
        "第九章附带说明\n天轮衬垫磨损。\n滚筒   闸瓦\u{3000}罐笼\t油泵",
    ]);
    expect_candidate(&result, "天轮衬垫");
    assert_no_candidate_contains(
        &result,
        &["轴前", "端轴", "(", "明天", "筒闸", "瓦罐", "笼油"],
    );
}

#[test]
fn fault_phrase_ranks_high_with_three_occurrences() {
    let result = mine_documents(&[
        "检查发现齿轮啮合不当。齿轮啮合不当会引起振动。噪声是齿轮啮合不当造成的。",
    ]);
    let terms = list_terms(&result);
    assert!(terms[..3].contains(&"齿轮啮合不当"), "{terms:?}");
    let fault = expect_candidate(&result, "齿轮啮合不当");
    assert_eq!((fault.frequency, fault.document_count), (3, 1));
    assert!(
        fault
            .shorter_terms
            .iter()
            .all(|term| fault.term.contains(term))
    );
    assert!(
        expect_candidate(&result, "齿轮")
            .longer_terms
            .contains(&fault.term)
    );
}

#[test]
fn single_document_ranks_terms_first_and_omits_fragments() {
    let result = mine_documents(&[concat!(
        "检查深度指示器的指针。深度指示器失灵时必须停车。设备的深度指示器应当每天进行检查。",
        "校准深度指示器和限速器。对设备进行检查，罐耳已经磨损。罐耳应当更换。导向轮和罐耳完好。",
    )]);
    let terms = list_terms(&result);
    assert_eq!(terms[0], "深度指示器");
    assert!(
        !terms[..5]
            .iter()
            .any(|term| ["检查", "设备"].contains(term))
    );
    assert!(
        !terms
            .iter()
            .any(|term| term.starts_with(['度', '耳']) || term.ends_with('罐'))
    );
}

#[test]
fn both_methods_skip_numbering_and_conversion_artifacts() {
    let mut fixture = MiningFixture::new(&[concat!(
        "第七百二十三条轴承，三个，10mm。\\n\n",
        "第七百二十四条齿轮，见第二十条。\\n第九章电机\n",
        "\u{13} HYPERLINK \\l \"_Toc42\" \u{14}油泵\u{13} PAGEREF _Toc42 \\h \u{14}7\u{15}\n",
        "https://example.com/manual 三通&nbsp;",
    )]);
    for method in [MiningMethod::Phrases, MiningMethod::Tfidf] {
        fixture.config.method = method;
        let result = fixture.mine_candidates();
        let mut terms = list_terms(&result);
        terms.sort_unstable();
        assert_eq!(terms, ["三通", "油泵", "电机", "轴承", "齿轮"]);
    }
    assert_eq!(
        list_terms(&mine_documents(&["齿轮，GB/T 191，µm"])),
        ["齿轮"]
    );
}

#[test]
fn duplicate_sentences_and_clauses_count_once() {
    let fixture = MiningFixture::new(&[
        "主轴断裂。本手册的版权归制造厂所有。",
        "4.2 制动器的闸瓦间隙必须每班测量并且记录，超限就调整。本手册的版权归制造厂所有。",
        "（3）制动器的闸瓦间隙必须每班测量并且记录,超限就调整！",
        "制动器的闸瓦间隙必须每班测量并且记录，不合格就更换。",
    ]);
    fixture.write_file("gbk.txt", b"\xD6\xF7\xD6\xE1\xB6\xCF\xC1\xD1");
    let result = fixture.mine_candidates();
    for term in ["主轴", "版权", "制动器", "超限"] {
        let candidate = expect_candidate(&result, term);
        assert_eq!(
            (candidate.frequency, candidate.document_count),
            (1, 1),
            "{term}"
        );
    }
}

#[test]
fn model_numbers_are_not_split_and_variants_are_linked() {
    let result = mine_documents(&[concat!(
        "VMC-850的I/O模块损坏。VMC-850已停机。ｖｍｃ－８５０的Φ50轴承发热。VMC850在检修。",
        "FANUC 0i系统报警。减速器漏油。減速器的O型圈老化。减速器的O形圈完好。",
    )]);
    for term in ["I/O模块", "Φ50轴承", "FANUC 0i系统"] {
        expect_candidate(&result, term);
    }
    let model_number = expect_candidate(&result, "VMC-850");
    assert_eq!(model_number.frequency, 3);
    assert_eq!(model_number.variants, ["ｖｍｃ－８５０", "VMC850"]);
    assert_eq!(expect_candidate(&result, "减速器").variants, ["減速器"]);
    assert_eq!(expect_candidate(&result, "O型圈").variants, ["O形圈"]);
}

#[test]
fn contexts_are_full_sentences_with_file_and_line() {
    let fixture = MiningFixture::new(&[
        "联轴器\n\n停机。\\n巡检的时候听到联轴器有异响，已经通知值班的钳工。",
    ]);
    fixture.write_file(
        "日志/a.csv",
        "日期,记录\n一日,\"正常\n正常\"\n二日,联轴器的柱销断了\n",
    );
    fixture.write_file(
        "b.jsonl",
        "{\"text\": \"正常\"}\n\n{\"text\": \"换油。\\n蓄能器漏气\"}\n",
    );
    let result = fixture.mine_candidates();
    let expected = [
        "0.txt:3 巡检的时候听到联轴器有异响，已经通知值班的钳工。",
        "日志/a.csv:4 联轴器的柱销断了",
    ];
    assert_eq!(format_contexts(&result, "联轴器"), expected);
    assert_eq!(format_contexts(&result, "蓄能器"), ["b.jsonl:3 蓄能器漏气"]);
}

#[test]
fn topic_selects_whole_paragraphs_and_rows() {
    let mut fixture = MiningFixture::new(&["提升机已停。钢丝绳有断丝。\n水泵已停。叶轮有裂纹。"]);
    fixture.write_file("log.csv", "罐籠,防坠器动作\n风机,叶片变形\n");
    fixture.config.topic = vec!["提升机".into(), "罐笼".into()];
    let result = fixture.mine_candidates();
    expect_candidate(&result, "钢丝绳");
    expect_candidate(&result, "防坠器");
    assert_no_candidate_contains(&result, &["叶轮", "水泵", "叶片"]);
    assert!(
        result
            .filters
            .iter()
            .any(|stats| stats.filter == CandidateFilter::Topic)
    );
    assert_eq!(json!(CandidateFilter::Topic), "the topic");
}

#[test]
fn topic_absent_from_corpus_is_an_error() {
    let mut fixture = MiningFixture::new(&["水泵已停。"]);
    fixture.config.topic = vec!["提升机".into()];
    assert_matches!(
        fixture.run_miner(|miner, context| miner.mine_candidates(context)),
        Err(Error::TopicNotFound { topic }) if topic == ["提升机"]
    );
}

#[test]
fn summary_reports_removals_of_each_filter() {
    let mut fixture =
        MiningFixture::new(&["齿轮磨损，油泵，电机。齿轮磨损，油泵，轴承，以上，以上。"]);
    fixture.config.min_count = Some(2);
    fixture.config.max_length = 3;
    fixture.config.max_candidates = 2;
    let expected = json!({
        "candidates": 2,
        "documents": 1,
        "filters": [
            {"name": "min_count = 2", "removed": 2},
            {"name": "max_length = 3", "removed": 1},
            {"name": "stop words", "removed": 1},
            {"name": "earlier decisions", "removed": 0},
            {"name": "max_nesting = 0.9", "removed": 0},
            {"name": "max_candidates = 2", "removed": 1},
        ],
    });
    assert_eq!(json!(fixture.mine_candidates()), expected);
}

#[test]
fn corpus_without_words_has_no_candidates() {
    for text in ["的", "。。。", "12，34"] {
        assert!(mine_documents(&[text]).candidates.is_empty());
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        ..Default::default()
    })]

    /// Nothing is deduplicated: each line ends in its index, and every clause is short.
    #[test]
    fn counts_and_contexts_match_substring_search(
        lines in prop::collection::vec("((齿轮|螺栓|衬垫|電纜|的){1,5}，){1,4}", 1..12),
    ) {
        let lines: Vec<_> =
            (0..).zip(lines).map(|(index, line)| format!("{line}{index}")).collect();
        for candidate in mine_documents(&[&lines.join("\n")]).candidates {
            let term = &candidate.term;
            let count_occurrences = |line: &String| {
                line.char_indices().filter(|&(offset, _)| line[offset..].starts_with(term)).count()
            };
            let frequency: usize = lines.iter().map(count_occurrences).sum();
            prop_assert_eq!(candidate.frequency as usize, frequency);
            let line_count = lines.iter().filter(|line| line.contains(term)).count();
            prop_assert_eq!(candidate.document_count as usize, line_count);
            prop_assert_eq!(candidate.contexts.len(), line_count.min(2));
            for context in &candidate.contexts {
                prop_assert!(context.text.contains(term));
                prop_assert!(lines[context.line - 1].contains(&context.text));
            }
        }
    }
}
