//! Format detection and parsing of valid word lists.

use lexsmith_lexicon::EntityTypes;
use lexsmith_task::{Message, TaskContext};

use crate::fixture::{create_entity_types, read_word_list};

/// Reads a word list, and formats its terms as `term:type|term:type`.
fn summarize_word_list(name: &str, contents: &str, entity_types: &EntityTypes) -> String {
    let list = read_word_list(name, contents, entity_types, &TaskContext::default()).unwrap();
    let entries = list
        .terms
        .into_iter()
        .map(|term| format!("{}:{}", term.term, term.entity_type.unwrap_or_default()));
    Vec::from_iter(entries).join("|")
}

fn summarize_with_listed_types(name: &str, contents: &str) -> String {
    summarize_word_list(name, contents, &create_entity_types())
}

fn summarize_with_any_type(name: &str, contents: &str) -> String {
    summarize_word_list(name, contents, &EntityTypes::default())
}

#[test]
fn read_detects_each_format() {
    for (name, contents, expected) in [
        (
            "list.txt",
            "FANUC 0i\r\n\r\n1,2号泵\r\nSIEMENS 802\r\n",
            "FANUC 0i:|1,2号泵:|SIEMENS 802:",
        ),
        (
            "jieba.txt",
            "天轮 30 n\n罐耳 5 fln\n闸盘 2\n",
            "天轮:|罐耳:FLN|闸盘:",
        ),
        ("hanlp.txt", "天轮 FLN 30\n", "天轮:FLN"),
        ("excel.txt", "术语\t类型\n天轮\t故障部位\n", "天轮:FLN"),
        (
            "table.csv",
            "部件表\n序号,名称,类别\n1,天轮,FLN 故障部位\n2,异响,ｆｐｎ\n",
            "天轮:FLN|异响:FPN",
        ),
        ("bare.csv", "天轮,FLN\n罐耳\n", "天轮:FLN|罐耳:"),
        (
            "other.tsv",
            "term\tstatus\n天轮\taccepted\n进行\trejected\n",
            "天轮:",
        ),
        ("train.txt", "天 B-FLN\n轮 I-FLN\n响 B-FPN\n", "天轮:FLN"),
        (
            "train.jsonl",
            r#"{"text":"异响异响异响","label":[[0,2,"FLN"],[2,4,"FPN"],[4,6,"FPN"]]}"#,
            "异响:FPN",
        ),
    ] {
        let actual = summarize_with_listed_types(name, contents);
        assert_eq!(actual, expected, "{name}");
    }
}

#[test]
fn read_distinguishes_dictionaries_from_terms_with_numbers() {
    for (name, contents, expected) in [
        (
            "a.txt",
            "SIEMENS 802\nSIEMENS 840\n",
            "SIEMENS 802:|SIEMENS 840:",
        ),
        ("a.txt", "报警 401\n报警 402\n", "报警 401:|报警 402:"),
        ("a.txt", "故障代码 401\n天轮\n", "故障代码 401:|天轮:"),
        (
            "a.txt",
            "天轮 3 n\n罐耳\n闸盘 2\n罐道 nz\nFANUC 0i系统 20\n",
            "天轮:|罐耳:|闸盘:|罐道:|FANUC 0i系统:",
        ),
        (
            "a.txt",
            "天轮 FLN 30 n 2\n罐耳 故障部位 1\n",
            "天轮:FLN|罐耳:FLN",
        ),
        (
            "a.txt",
            "词频表\n词语 词频\n天轮 1,200\n罐耳 0.5\n",
            "天轮:|罐耳:",
        ),
        ("a.txt", "FANUC 0i \t 30\n3\t天轮\n", "FANUC 0i:|天轮:"),
        ("a.txt", "天轮,30\n罐耳，2\n", "天轮:|罐耳:"),
        ("a.txt", "术语\n天轮\n", "天轮:"),
        ("a.txt", "术语,类型\n天轮,FLN\n", "天轮:FLN"),
        ("a.csv", "天轮,30\n罐耳,2,FLN\n", "天轮:|罐耳:FLN"),
        (
            "a.json",
            r#"["天轮", {"term": "罐耳", "type": "FLN"}]"#,
            "天轮:|罐耳:FLN",
        ),
    ] {
        let actual = summarize_with_listed_types(name, contents);
        assert_eq!(actual, expected, "{contents}");
    }
}

#[test]
fn read_strips_markup_from_text() {
    for contents in [
        "# 部件\n\n- 天轮\n* 罐耳\n\n---\n  + [x] 闸盘\n",
        "以下是术语：\n```text\n天轮\n罐耳\n闸盘\n```\n希望有帮助。\n",
        "1. **天轮**：井架顶部的滑轮\n2、罐耳\n（3）`闸盘`\n```python\nimport jieba\n```\n",
        "• 天轮\n> 罐耳\n①闸盘\n",
        "部件表\n| 术语 | 说明 |\n|:--|---|\n| 天轮 | |\n| **罐耳** | 导向 |\n| 闸盘 | |\n",
        "~~~\n天轮 3 n\n罐耳 2\n闸盘 1\n~~~\n",
    ] {
        let actual = summarize_with_any_type("a.md", contents);
        assert_eq!(actual, "天轮:|罐耳:|闸盘:", "{contents}");
    }
}

#[test]
fn read_strips_markup_from_tables() {
    for contents in [
        "```csv\n术语,类型\n**天轮**,\n- 罐耳,\n```\n",
        "词频统计\n# 2024-05-25\n天轮,3\n罐耳,2\n合计,5\n",
    ] {
        let actual = summarize_with_any_type("a.csv", contents);
        assert_eq!(actual, "天轮:|罐耳:", "{contents}");
    }
}

#[test]
fn read_keeps_terms_that_resemble_markup() {
    let terms = [
        "-Z轴",
        "+24V电源",
        "#1泵",
        "1.5mm垫片",
        "1、2号泵",
        "*号键",
        "<b>罐耳",
        "3-1",
    ];
    let expected = terms.map(|term| format!("{term}:")).join("|");
    assert_eq!(
        summarize_with_any_type("a.txt", &terms.join("\n")),
        expected
    );
}

#[test]
fn read_extracts_chinese_terms_from_each_tbx_version() {
    let version_2 = r#"<martif><text><body><termEntry><descrip type="subjectField">Mining</descrip>
        <langSet xml:lang="en"><tig><term>sheave</term></tig></langSet>
        <langSet xml:lang="ZH-cn"><ntig><termGrp><term>天<hi>轮</hi>&#x8F74;</term></termGrp></ntig>
        <tig><term>天车轴</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
        </langSet></termEntry></body></text></martif>"#;
    assert_eq!(summarize_with_listed_types("a.txt", version_2), "天轮轴:");
    let version_3 = r#"<tbx xmlns:min="m"><conceptEntry><min:subjectField>故障部位</min:subjectField>
        <langSec xml:lang="zh"><termSec><term><![CDATA[A&B]]>相</term></termSec></langSec>
        </conceptEntry></tbx>"#;
    assert_eq!(summarize_with_listed_types("a.tbx", version_3), "A&B相:FLN");
}

#[test]
fn read_allows_any_type_if_none_is_listed() {
    for (name, contents, expected) in [
        ("a.csv", "term,type\n天轮,部件\n", "天轮:部件"),
        ("a.txt", "天轮 3 PART\n罐耳 2 nz\n", "天轮:PART|罐耳:"),
    ] {
        assert_eq!(summarize_with_any_type(name, contents), expected);
    }
}

#[test]
fn read_warns_about_omitted_terms_lines_and_columns() {
    let context = TaskContext::default();
    let contents = "部件表\n| 术语 | 状态 | 英文 |\n| 天轮 | 接受 | sheave |\n| 进行 | 拒绝 | |\n";
    let list = read_word_list("a.md", contents, &EntityTypes::default(), &context).unwrap();
    assert_eq!(list.unaccepted_count, 1);
    assert_eq!(list.skipped_lines, ["部件表"]);
    assert_eq!(list.ignored_columns, ["英文"]);
    assert_eq!(
        Vec::from_iter(context.warnings().iter().map(Message::code)),
        [
            "termbase-import-unaccepted-terms",
            "termbase-import-skipped-lines",
            "termbase-import-ignored-columns"
        ]
    );
}
