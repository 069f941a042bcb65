//! Splitting of a file into cases, and of a case into sections.

use lexsmith_cases::UnassignedKind;

use crate::fixture::{
    CUES, EXAMPLE_BOOK, collect_field, collect_names, collect_texts, extract_file,
    extract_single_case, extract_text,
};

#[test]
fn splitter_joins_cases_across_page_breaks() {
    let (cases, unassigned_texts) = extract_text(include_str!("scanned_book.txt"));
    assert_eq!(
        collect_field(&cases, |case| &case.number),
        ["1", "2", "3", "4", "5", "6", "7", "8"]
    );
    assert!(cases[0].analysis.contains("为了区分故障部位"));
    assert!(cases[0].analysis.contains("绝缘破损"));
    assert_eq!(cases[0].note, "1)熔断器熔断后不可直接换新。");
    assert_eq!(cases[1].title, cases[2].title);
    assert!(cases[2].analysis.starts_with("与例2相同"));
    assert_eq!(cases[4].title, "刀架不转");
    assert!(cases[4].symptom.ends_with("刀架不转。"));
    let expected_measures = [
        "更换导线、熔断器F3,排除短路故障",
        "将其改回原值",
        "调整镶条",
        "更换主板,重新输入参数",
        "压好",
        "交换测速发电机的两根线",
        "用油石修去毛刺。",
        "将系统的0V与接地线分开",
    ];
    assert_eq!(
        collect_field(&cases, |case| &case.measure),
        expected_measures
    );

    let (headers_and_footers, body_texts): (Vec<_>, Vec<_>) = unassigned_texts
        .into_iter()
        .partition(|unassigned| unassigned.kind == UnassignedKind::HeaderFooter);
    assert_eq!(
        collect_texts(&headers_and_footers),
        ["· 87 ·", "第4章 CNC故障维修2OO例", "图4-2 输入单元原理图"]
    );
    assert_eq!(body_texts.len(), 1);
    assert!(body_texts[0].text.starts_with("目录") && body_texts[0].text.ends_with("故障维修3例"));
}

#[test]
fn splitter_finds_every_case_of_example_book() {
    let (cases, unassigned_texts) = extract_text(EXAMPLE_BOOK);
    assert_eq!(cases.len(), 65);
    for case in cases {
        let fields = [
            &case.title,
            &case.device,
            &case.symptom,
            &case.analysis,
            &case.measure,
        ];
        assert!(fields.iter().all(|field| !field.is_empty()), "{case:#?}");
    }
    assert_eq!(unassigned_texts.len(), 8);
}

#[test]
fn splitter_accepts_every_label_style() {
    for (label, number) in [
        ("例7．", "7"),
        ("例 1 2 ", "12"),
        ("【例3-14】", "3-14"),
        ("案例十二：", "十二"),
        ("故障实例5、", "5"),
        ("## 例9 ", "9"),
        ("例2l.", "21"),
        ("例5O .", "50"),
        ("倒8.", "8"),
    ] {
        let case = extract_single_case(&format!(
            "{label}尾座不动\n故障现象：套筒不伸出。\n分析：无。"
        ));
        assert_eq!((&*case.number, &*case.title), (number, "尾座不动"));
    }
}

#[test]
fn splitter_accepts_every_heading_style() {
    for [symptom_heading, analysis_heading] in [
        ["故障现象：", "分析与处理过程："],
        ["【故障现象】", "【故障分析】"],
        ["一、故障现象\n", "二、原因分析\n"],
        ["(1)现象:", "(2)分析:"],
        ["**故障现象**：", "### 故障分析\n"],
        ["故 障 现 象 ", "分析及处理过程 "],
        ["放障现象:", "分析及处埋过程"],
        ["故障現象；", "分析及\n处理过程:"],
    ] {
        let case = extract_single_case(&format!(
            "例1.尾座不动\n{symptom_heading}套筒不伸出。\n{analysis_heading}油管压扁。"
        ));
        assert_eq!(
            (&*case.symptom, &*case.analysis),
            ("套筒不伸出。", "油管压扁。"),
            "{symptom_heading}"
        );
    }
}

#[test]
fn splitter_ignores_heading_cues_inside_sentences() {
    let analysis = "根据\n故障现象判断，问题不大。\n故障原因可能是缺油。加油后，\n故障现象依旧。换油后\n故障排除\n";
    let case = extract_single_case(&format!("例1.异响\n故障现象：有异响。\n分析：{analysis}"));
    assert_eq!(case.analysis, analysis.replace('\n', ""));
}

#[test]
fn splitter_handles_book_without_line_breaks() {
    let book = EXAMPLE_BOOK.lines().skip(3).take(23).collect::<String>();
    let expected = ["1", "2", "3", "4", "5", "6", "7"];
    assert_eq!(
        collect_field(&extract_text(&book).0, |case| &case.number),
        expected
    );
}

#[test]
fn splitter_uses_line_before_symptom_as_title() {
    let book = "卡盘不松\n故障现象：卡爪不动。\n处理方法：换阀。\n\n刀架抖动\n故障现象：转位时抖。\n处理方法：加油。";
    assert_eq!(
        collect_field(&extract_text(book).0, |case| &case.title),
        ["卡盘不松", "刀架抖动"]
    );
}

#[test]
fn line_classifier_detects_running_header_by_page_numbers() {
    let format_page =
        |number| format!("例{number}.异响\n故障现象：主轴\n1{number}\n机床维修手册\n有异响。\n");
    let (cases, _) = extract_text(&(1..=3).map(format_page).collect::<String>());
    assert_eq!(
        collect_field(&cases, |case| &case.symptom),
        ["主轴有异响。"; 3]
    );
}

#[test]
fn reader_treats_each_log_line_as_separate_report() {
    let log = "故障现象：门不开。故障原因：气压低。\n故障现象：灯不亮。\n今日无事\n故障现象：泵不转。\n\
               处理方法：更换滤芯。\n主轴发热，检查发现轴承缺油，加油后恢复正常。";
    let (cases, unassigned_texts) = extract_text(log);
    let expected = ["门不开。", "灯不亮。", "泵不转。", "", "主轴发热，"];
    assert_eq!(collect_field(&cases, |case| &case.symptom), expected);
    assert_eq!(collect_names(&cases[4].causes), ["轴承缺油"]);
    assert_eq!(cases[4].source.line, 6);
    assert_eq!(collect_texts(&unassigned_texts), ["今日无事"]);
}

#[test]
fn reader_treats_each_json_line_as_separate_document() {
    let lines =
        "{\"text\": \"故障现象：门不开\"}\n\n{\"text\": \"故障现象：主轴不转\\n故障原因：缺相\"}";
    let (cases, _) = extract_file("reports.jsonl", lines, &CUES, usize::MAX);
    assert_eq!(
        collect_field(&cases, |case| &case.symptom),
        ["门不开", "主轴不转"]
    );
    assert_eq!(
        (cases[1].source.line, cases[1].positions[0].start_offset),
        (3, 5)
    );
}

#[test]
fn splitter_keeps_intermittent_symptom_whole() {
    let symptom = "主轴偶尔掉速，抖几下后恢复正常。";
    assert_eq!(
        extract_single_case(&format!("故障现象：{symptom}")).symptom,
        symptom
    );
}
