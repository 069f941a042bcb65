//! Extraction of systems, machine types and positions.

use lexsmith_cases::FaultCase;

use crate::fixture::{collect_names, extract_single_case};

fn extract_from_symptom(symptom: &str) -> FaultCase {
    extract_single_case(&format!("故障现象：{symptom}"))
}

#[test]
fn system_spellings_share_one_canonical_form() {
    for (canonical, spellings) in [
        (
            "FANUC 0TD",
            &[
                "FANUC 0TD",
                "FANUC O-TD",
                "FANUC 0 - TD",
                "FANUCOTD",
                "发那科0TD",
                "FAN UC 0一TD",
                "ＦＡＮＵＧ　０ＴＤ",
            ][..],
        ),
        ("FANUC 0MD", &["FANUC 0MD", "FANUC OMD"]),
        ("FANUC 6M", &["FANUC 6M", "FANUC-BESK 6M"]),
        ("FANUC 6ME", &["FANUC 6ME"]),
        ("FANUC 11M", &["FANUC llM", "FANUC 1 1M"]),
        (
            "SIEMENS 810M",
            &[
                "西门子810M",
                "SIEMENS SINUMERIK 8l0M",
                "SIMENS 81OM",
                "西门子公司的810M",
                "810M",
            ],
        ),
        ("SIEMENS 3", &["SINUMERIK SYSTEM 3"]),
        ("华中 HNC-21T", &["华中世纪星HNC-21T", "HNC21T"]),
        ("GSK 980TD", &["广数980TD", "GSK-980TD"]),
        // The lexicon lacks these models.
        ("FANUC 0TX", &["FANUC O-TX", "FANUC 0 TX"]),
        ("NUM 4711", &["NUM4711"]),
        ("ACME9", &["ACME-9", "Acme 9"]),
    ] {
        for spelling in spellings {
            let case = extract_from_symptom(&format!("某配套{spelling}系统的车床，X轴不动。"));
            assert_eq!(collect_names(&case.systems), [canonical], "{spelling}");
            assert_eq!(case.systems[0].text, *spelling);
        }
    }
}

#[test]
fn system_excludes_adjacent_codes() {
    for (symptom, expected) in [
        ("FANUC 0M X轴不动。", &["FANUC 0M"][..]),
        ("配FANUC 0i VMC850加工中心，不动。", &["FANUC 0i"]),
        ("配FANUC的CK6140车床，不动。", &["FANUC"]),
        (
            "配SIEMENS 611A伺服驱动、SIEMENS 810M的铣床，不动。",
            &["SIEMENS 810M"],
        ),
        ("配SIEMENS 6RA26直流驱动的铣床，不动。", &["SIEMENS 6RA26"]),
        ("一台CK6140的PLC系统显示NUMBER ERROR。", &[]),
    ] {
        assert_eq!(
            collect_names(&extract_from_symptom(symptom).systems),
            expected,
            "{symptom}"
        );
    }
}

#[test]
fn machines_and_positions_extend_lexicon_matches() {
    let case = extract_from_symptom("某双主轴数控立车，X轴伺服电机发烫，丝杆有异响，丝杠发热。");
    assert_eq!(collect_names(&case.machines), ["双主轴数控立式车床"]);
    assert_eq!(collect_names(&case.positions), ["X轴伺服电动机", "丝杠"]);
    for machine in ["数控花键铣床", "数控绕簧机"] {
        assert_eq!(
            collect_names(&extract_from_symptom(&format!("一台{machine}，不动。")).machines),
            [machine]
        );
    }
}
