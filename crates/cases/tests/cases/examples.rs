//! Complete cases, each with several irregularities that occur in real books.

use lexsmith_cases::FaultCase;

use crate::fixture::{
    collect_field, collect_names, collect_texts, extract_single_case, extract_text,
};

#[test]
fn extraction_tolerates_ocr_spaces_and_errors() {
    let case = extract_single_case(
        "\
例12.排屑电机卡住引起的故障维修
故障现象;车间里配FANUC - OTD的一台斜床身车床，排屑 器午后不转。
分析及处过程:拆罩检 查，发现链板夹着断钻头；取出钻头后，机床恢 复正常。",
    );
    assert_eq!(
        (&*case.number, &*case.title),
        ("12", "排屑电机卡住引起的故障维修")
    );
    assert_eq!(case.device, "车间里配FANUC - OTD的一台斜床身车床");
    assert_eq!(collect_names(&case.systems), ["FANUC 0TD"]);
    assert_eq!(case.systems[0].text, "FANUC - OTD");
    assert_eq!(collect_names(&case.machines), ["斜床身车床"]);
    assert_eq!(collect_names(&case.positions), ["排屑器"]);
    assert_eq!(case.positions[0].text, "排屑 器");
    assert_eq!(
        collect_names(&case.locating_steps),
        ["拆罩检查，发现链板夹着断钻头"]
    );
    assert_eq!(collect_names(&case.causes), ["排屑电机卡住"]);
    assert_eq!(case.measure, "取出钻头");
}

#[test]
fn range_title_applies_to_member_and_similar_cases() {
    let (cases, unassigned_texts) = extract_text(
        "\
例30 -例31.冷却泵不出水的故障维修
例30.故障现象:配SIEMENS 802D的磨床，喷嘴没水。
分析与处理过程:发现滤网糊死，刷净滤网后故障排除。
类似故障:配SIEMENS 802D的铣床，水流很细。
分析与处理过程:发现软管压扁，理顺软管后故障排除。
例31.故障现象:机型同例30，泵只响不转。
分析与处理过程:发现叶轮缠线，剪去线头后故障排除。
2.照明回路故障维修3例",
    );
    assert_eq!(
        collect_field(&cases, |case| &case.title),
        ["冷却泵不出水的故障维修"; 3]
    );
    assert_eq!(
        collect_field(&cases, |case| &case.number),
        ["30", "30", "31"]
    );
    assert_eq!(
        collect_field(&cases, |case| &case.measure),
        ["刷净滤网", "理顺软管", "剪去线头"]
    );
    assert_eq!(collect_names(&cases[2].causes), ["叶轮缠线"]);
    assert_eq!(cases[2].systems, cases[0].systems);
    assert_eq!(collect_names(&cases[2].machines), ["磨床"]);
    assert_eq!(collect_texts(&unassigned_texts), ["2.照明回路故障维修3例"]);
}

#[test]
fn extraction_separates_suspected_causes_and_failed_measures() {
    let case = extract_single_case("\
故障现象:刀库转到七号位就停。
分析与处理过程:由于手头没有图样，只好逐段查。可能的原因有：
1）计数开关脏污；
(2)刀盘缺油。
①检查计数开关，未发现油污。②更换刀库继电器，故障依旧。③最后确认是由于刀盘缺油引起的，补脂后故障消失。");
    assert_eq!(collect_names(&case.causes), ["刀盘缺油"]);
    assert_eq!(collect_names(&case.suspected_causes), ["计数开关脏污"]);
    assert_eq!(case.locating_steps.len(), 3);
    assert_eq!(case.measure, "补脂");
    assert_eq!(collect_names(&case.failed_measures), ["更换刀库继电器"]);
}

#[test]
fn extraction_handles_report_without_colons_or_line_breaks() {
    let case = extract_single_case(
        "9001号汽车故障报告故障现象雨天后窗刮片走半程便停故障原因简要分析连杆球头锈住诊断排除1、量得供电12.4V；2、除锈并涂脂，试刮十次，故障排除。",
    );
    assert_eq!(case.title, "9001号汽车故障报告");
    assert_eq!(case.symptom, "雨天后窗刮片走半程便停");
    assert_eq!(collect_names(&case.causes), ["连杆球头锈住"]);
    assert_eq!(
        collect_names(&case.locating_steps),
        ["量得供电12.4V", "除锈并涂脂，试刮十次"]
    );
    assert_eq!(case.measure, "除锈并涂脂");
    assert!(case.analysis.ends_with("故障排除。"));
}

#[test]
fn case_deserializes_with_missing_and_unknown_keys() {
    let line = r#"{"symptom": "不转", "causes": [{"text": "断线"}], "verdict": 1}"#;
    let case: FaultCase = serde_json::from_str(line).unwrap();
    assert_eq!(collect_names(&case.causes), ["断线"]);
    assert_eq!(
        serde_json::from_str::<FaultCase>(&serde_json::to_string(&case).unwrap()).unwrap(),
        case
    );
}
