//! Extraction from tables, which have one case per row.

use crate::fixture::{CUES, collect_field, collect_names, collect_texts, extract_file};

#[test]
fn table_maps_columns_by_heading() {
    let table = "一月维修台账\n\n处理措施,日期,故障现象（必填）,序号,设备,原因\n\
                 \"更换风扇\n清理滤网\",1月4日,主轴过热,7,西门子828D铣床,风扇停转\n,1月5日,,,,\n";
    let (cases, unassigned_texts) = extract_file("log.csv", table, &CUES, usize::MAX);
    assert_eq!(collect_field(&cases, |case| &case.number), ["7"]);
    assert_eq!(cases[0].source.line, 4);
    assert_eq!(collect_names(&cases[0].systems), ["SIEMENS 828D"]);
    assert_eq!(collect_names(&cases[0].causes), ["风扇停转"]);
    assert_eq!(collect_names(&cases[0].measures), ["更换风扇", "清理滤网"]);
    assert_eq!(
        cases[0].positions[0].start_offset,
        "更换风扇\n清理滤网\n1月4日\n".chars().count()
    );
    assert_eq!(
        collect_texts(&unassigned_texts),
        ["一月维修台账", "1月4日", "1月5日"]
    );
}

#[test]
fn table_without_header_uses_inline_headings() {
    let table = "A1\t故障现象：门不开。故障原因：气压低。\nA2\t故障现象：灯不亮。\n";
    let (cases, _) = extract_file("log.tsv", table, &CUES, usize::MAX);
    assert_eq!(
        collect_field(&cases, |case| &case.symptom),
        ["门不开。", "灯不亮。"]
    );
    assert_eq!(collect_field(&cases, |case| &case.title), ["A1", "A2"]);
}

#[test]
fn table_expands_dittos_and_skips_placeholders() {
    let table = "设备,故障现象,故障原因,处理情况\n采煤机,摇臂下沉,调高油缸内泄,更换密封\n\
                 同上,摇臂不升,不详,同上\n绞车,异响,轴承缺油,待处理\n";
    let (cases, _) = extract_file("log.csv", table, &CUES, usize::MAX);
    assert_eq!(
        collect_field(&cases, |case| &case.device),
        ["采煤机", "采煤机", "绞车"]
    );
    assert_eq!(
        collect_field(&cases, |case| &case.measure),
        ["更换密封", "更换密封", ""]
    );
    assert_eq!(collect_names(&cases[0].causes), ["调高油缸内泄"]);
    assert!(cases[1].causes.is_empty());
}
