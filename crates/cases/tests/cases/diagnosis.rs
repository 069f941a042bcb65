//! Extraction of causes, locating steps and measures.

use lexsmith_cases::FaultCase;

use crate::fixture::{collect_names, extract_single_case};

fn extract_from_analysis(analysis: &str) -> FaultCase {
    extract_single_case(&format!("故障现象：机床停了。\n分析及处理过程：{analysis}"))
}

#[test]
fn causes_exclude_surrounding_cues() {
    for (analysis, expected) in [
        ("查了半天。故障原因是油管接头松动。", "油管接头松动"),
        ("查了半天。其原因是：油管压扁。", "油管压扁"),
        ("查了半天。故障是由于再生电阻烧断引起的。", "再生电阻烧断"),
        ("拆开看。由于键槽磨损，导致带轮打滑。", "键槽磨损"),
        ("测量后确认故障在驱动器。拆开发现模块击穿。", "模块击穿"),
        ("检查风扇，已经损坏。更换后恢复正常。", "风扇，已经损坏"),
        ("检查发现，油里有水。换油后故障排除。", "油里有水"),
        ("怀疑编码器不良。更换编码器后故障排除。", "编码器不良"),
    ] {
        assert_eq!(
            collect_names(&extract_from_analysis(analysis).causes),
            [expected],
            "{analysis}"
        );
    }
}

#[test]
fn causes_exclude_uncertain_and_negated_clauses() {
    for analysis in [
        "由于没有备件，只好等待。",
        "检查电缆，未发现断线。",
        "检查轴承是否损坏。明天继续。",
        "故障不是由于电压过低引起的。",
        "这类故障一般是由接触不良造成的。",
        "故障在开机时出现。",
        "检查断路器。明天继续。",
    ] {
        assert_eq!(extract_from_analysis(analysis).causes, [], "{analysis}");
    }
}

#[test]
fn numbered_list_accepts_every_marker_style() {
    for [first_marker, second_marker] in [
        ["1）", "(2)"],
        ["①", "②"],
        ["1、", "2、"],
        ["1.", "2．"],
        ["a)", "b)"],
        ["⑴", "⑵"],
        ["(一)", "(二)"],
        ["第一，", "第二，"],
        ["l)", "2)"],
        ["1", "2"],
    ] {
        let case = extract_from_analysis(&format!(
            "可能的原因有：{first_marker}电压只有4.5伏{second_marker}熔丝F1、F2烧断。"
        ));
        assert_eq!(
            collect_names(&case.suspected_causes),
            ["电压只有4.5伏", "熔丝F1、F2烧断"],
            "{first_marker}"
        );
    }
}

#[test]
fn numbered_list_rejects_identifiers_and_quantities() {
    for cause in [
        "熔丝F1、F2烧断",
        "1号泵或2号泵损坏",
        "一、二档齿轮磨损",
        "K1)K2)触点粘连",
    ] {
        let case = extract_from_analysis(&format!("可能的原因有：①电压过低②{cause}。"));
        assert_eq!(collect_names(&case.suspected_causes), ["电压过低", cause]);
    }
}

#[test]
fn measures_are_classified_by_outcome() {
    for (analysis, expected_successful, expected_failed) in [
        ("更换电池。试车，故障排除。", &["更换电池"][..], &[][..]),
        ("更换电池后试车，故障排除。", &["更换电池"], &[]),
        ("最后更换电池故障消失。", &["更换电池"], &[]),
        (
            "更换电池后故障未能排除。重新焊接插座，机床恢复正常。",
            &["重新焊接插座"],
            &["更换电池"],
        ),
        ("复位后报警消失，但不久故障再次出现。", &[], &["复位"]),
        (
            "脱开电机后报警消失，说明导轨卡阻。修刮导轨后故障排除。",
            &["修刮导轨"],
            &[],
        ),
        ("发现螺钉未拧紧。", &[], &[]),
        ("发现皮带过松，张紧皮带。", &["张紧皮带"], &[]),
    ] {
        let case = extract_from_analysis(analysis);
        assert_eq!(
            collect_names(&case.measures),
            expected_successful,
            "{analysis}"
        );
        assert_eq!(
            collect_names(&case.failed_measures),
            expected_failed,
            "{analysis}"
        );
    }
}

#[test]
fn measure_section_excludes_failed_measure() {
    let case =
        extract_single_case("故障现象：不转。处理方法：更换电刷，故障依旧。更换电机后恢复正常。");
    assert_eq!(case.measure, "更换电机");
    assert!(case.analysis.starts_with("更换电刷"));
}

#[test]
fn causes_stay_suspected_with_several_measures() {
    let case = extract_single_case(
        "故障现象：有异响。故障原因：1、轴承磨损。2、螺栓松动。处理方法：1、换轴承。2、拧紧螺栓。",
    );
    assert_eq!(case.causes, []);
    assert_eq!(
        collect_names(&case.suspected_causes),
        ["轴承磨损", "螺栓松动"]
    );
    assert_eq!(collect_names(&case.measures), ["换轴承", "拧紧螺栓"]);
}
