//! The contents and warnings of each export format, and round trips through import.

use std::io::Read;
use std::{assert_matches, fs, io};

use flate2::read::GzDecoder;
use lexsmith_lexicon::{Lexicon, Status, Term, Vectors, VectorsBuilder};
use lexsmith_task::TaskContext;
use lexsmith_termbase::{
    Error, ExportFilter, ExportFormat, ExportReport, Exporter, WordList, WordListOptions,
};
use lexsmith_text::to_key;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::fixture::{TermbaseFixture, create_entity_types, create_proptest_config, format_terms};

const TERMS: &str = "term\tstatus\ttype\tcanonical\n\
    天轮\taccepted\tFLN\t\n天车轮\tauto\tFLN\t天轮\nFANUC 0i\taccepted\t系统\t\n\
    I/O模块\taccepted\t部件\t\n=K7,继电器\taccepted\t\tI/O模块\n0401\taccepted\t\t\n进行\trejected\t\t\n";

struct ExportFixture {
    files: TermbaseFixture,
    vectors: Option<Vectors>,
    filter: ExportFilter,
}

impl ExportFixture {
    fn new(terms_file: &str) -> Self {
        Self {
            files: TermbaseFixture::with_contents(terms_file),
            vectors: None,
            filter: ExportFilter::default(),
        }
    }

    fn with_vectors() -> Self {
        let mut builder = VectorsBuilder::new(2);
        builder.push("FANUC 0i", &[0.6, 0.8]);
        builder.push("天轮", &[1.0, 0.0]);
        builder.push("滑车", &[0.0, 1.0]);
        Self {
            vectors: Some(builder.build()),
            ..Self::new(TERMS)
        }
    }

    fn create_exporter(&self, format: ExportFormat) -> Result<Exporter, Error> {
        let terms = self.files.termbase.read_terms()?;
        let lexicon = Some(Lexicon::build(&terms, self.vectors.as_ref())?);
        Exporter::new(format, terms, lexicon, &create_entity_types(), &self.filter)
    }

    fn save_export(&self, format: ExportFormat, name: &str) -> ExportReport {
        let exporter = self.create_exporter(format).unwrap();
        let path = self.files.resolve_path(name);
        exporter.save(&path, &TaskContext::default()).unwrap()
    }

    /// Returns the output, and each warning as a pair of its short code and its items.
    fn export_text(&self, format: ExportFormat) -> (String, Value) {
        let (mut output, context) = (Vec::new(), TaskContext::default());
        let exporter = self.create_exporter(format).unwrap();
        exporter.write(&mut output, &context).unwrap();
        let warnings = context.warnings().into_iter().map(|warning| {
            let warning = json!(warning);
            let code = warning["code"].as_str().unwrap();
            let items = warning["arguments"].as_object().unwrap().values().next();
            json!([code.trim_prefix("termbase-export-"), items])
        });
        (String::from_utf8(output).unwrap(), warnings.collect())
    }

    /// Exports to the file `name`, imports it, and returns the terms sorted by key.
    fn export_and_import(&self, format: ExportFormat, name: &str) -> Vec<Term> {
        self.save_export(format, name);
        let list = WordList::read(
            &self.files.resolve_path(name),
            &WordListOptions::default(),
            self.files.termbase.entity_types(),
            &TaskContext::default(),
        );
        let mut terms = list.unwrap().terms;
        terms.sort_by_key(|term| to_key(&term.term));
        terms
    }
}

#[test]
fn jieba_export_warns_about_spaces_tags_and_symbols() {
    let (text, warnings) = ExportFixture::new(TERMS).export_text(ExportFormat::Jieba);
    let line = text.lines().find(|line| line.starts_with("天轮 ")).unwrap();
    assert!(line.ends_with(" fln") && !text.contains("进行"), "{text}");
    let expected_warnings = json!([
        ["contains-space", ["FANUC 0i"]],
        ["invalid-jieba-tag", ["部件"]],
        ["split-by-jieba", ["=K7,继电器", "I/O模块"]],
    ]);
    assert_eq!(warnings, expected_warnings);
}

#[test]
fn hanlp_export_writes_type_as_tag() {
    let (text, warnings) = ExportFixture::new(TERMS).export_text(ExportFormat::Hanlp);
    assert!(text.starts_with("0401 nz 1000\n") && text.contains("I/O模块 部件 1000\n"));
    assert_eq!(warnings, json!([["contains-space", ["FANUC 0i"]]]));
}

#[test]
fn ik_export_folds_width_and_case_only() {
    let (text, _) = ExportFixture::new("Ｘ軸\nPLC\n").export_text(ExportFormat::Ik);
    assert_eq!(text, "plc\nx軸\n");
}

#[test]
fn solr_export_escapes_syntax() {
    let (text, warnings) = ExportFixture::new(TERMS).export_text(ExportFormat::SolrSynonyms);
    let expected_suffix = "\nI/O模块, \\=K7\\,继电器\n天轮, 天车轮\n";
    assert!(text.ends_with(expected_suffix), "{text}");
    assert_eq!(warnings, json!([["no-synonym", ["0401", "FANUC 0i"]]]));
}

#[test]
fn solr_export_resolves_chains_and_cycles() {
    let fixture = ExportFixture::new("term\tcanonical\na\tb\nb\tc\nx\ty\ny\tz\nz\ty\n");
    let (text, _) = fixture.export_text(ExportFormat::SolrSynonyms);
    assert!(text.ends_with("\nc, a, b\ny, x, z\n"), "{text}");
}

#[test]
fn csv_export_escapes_formulas() {
    let (text, warnings) = ExportFixture::new(TERMS).export_text(ExportFormat::Csv);
    assert!(text.starts_with("\u{feff}term,status,") && text.contains("\n\"'=K7,继电器\","));
    let expected_warnings = json!([
        ["escaped-formula", ["=K7,继电器"]],
        ["numeric-text", ["0401"]]
    ]);
    assert_eq!(warnings, expected_warnings);
}

#[test]
fn vector_export_round_trips_phrase_in_each_format() {
    let fixture = ExportFixture::with_vectors();
    for format in [
        ExportFormat::Word2vec,
        ExportFormat::Word2vecBinary,
        ExportFormat::Finalfusion,
    ] {
        let report = fixture.save_export(format, "output");
        let path = fixture.files.resolve_path("output");
        let vectors = Vectors::read(&path, &TaskContext::default()).unwrap();
        assert_eq!(vectors.len(), report.entry_count);
        let marks_composed = format == ExportFormat::Finalfusion;
        assert_eq!(vectors.is_composed("天车轮"), marks_composed);

        let terms = fixture.files.termbase.read_terms().unwrap();
        let lexicon = Lexicon::build(&terms, Some(&vectors)).unwrap();
        let entry_id = lexicon.find_entry("fanuc 0i").unwrap();
        assert_eq!(lexicon.get_vector(entry_id).unwrap(), Some(&[0.6, 0.8][..]));
        assert!(!lexicon.get_entry(entry_id).is_composed);
    }
}

#[test]
fn projector_export_writes_metadata_row_for_each_vector() {
    let fixture = ExportFixture::with_vectors();
    let report = fixture.save_export(ExportFormat::Projector, "output");
    let paths = ExportFormat::Projector.list_output_paths(&fixture.files.resolve_path("output"));
    assert_eq!(report.metadata_path.as_slice(), &paths[1..]);

    let [vectors, metadata] = [0, 1].map(|index| fs::read_to_string(&paths[index]).unwrap());
    assert_eq!(metadata.lines().count(), vectors.lines().count() + 1);
    let rows: Vec<_> = metadata.lines().skip(1).zip(vectors.lines()).collect();
    for expected in [
        ("FANUC 0i\t系统\ttrained", "0.6\t0.8"),
        ("滑车\t(not a term)\ttrained", "0\t1"),
    ] {
        assert!(rows.contains(&expected), "{rows:?}");
    }
}

#[test]
fn export_filter_selects_type_and_trained_vectors() {
    let mut fixture = ExportFixture::with_vectors();
    fixture.filter = ExportFilter {
        types: vec!["故障部位".into()],
        trained_only: true,
    };
    assert_eq!(
        fixture.export_text(ExportFormat::Word2vec).0,
        "1 2\n天轮 1 0\n"
    );
    assert_eq!(fixture.export_text(ExportFormat::Ik).0, "天车轮\n天轮\n");

    fixture.filter.types.push("FPN".into());
    let error = fixture.create_exporter(ExportFormat::Ik).err();
    assert_matches!(error, Some(Error::UnusedEntityType { name }) if name == "FPN");
}

#[test]
fn exporter_rejects_empty_export() {
    let fixture = ExportFixture::new("进行\trejected\n");
    let error = fixture.create_exporter(ExportFormat::Csv).err();
    assert_matches!(error, Some(Error::NoTermsToExport));
    let error = fixture.create_exporter(ExportFormat::Word2vec).err();
    assert_matches!(error, Some(Error::NoVectorsToExport));
}

#[test]
fn save_compresses_file_with_gz_extension() {
    let fixture = ExportFixture::new(TERMS);
    fixture.save_export(ExportFormat::Jsonl, "terms.jsonl.GZ");
    let file = fs::File::open(fixture.files.resolve_path("terms.jsonl.GZ")).unwrap();
    let mut text = String::new();
    GzDecoder::new(file).read_to_string(&mut text).unwrap();
    assert_eq!(text, fixture.export_text(ExportFormat::Jsonl).0);
}

#[test]
fn cancelled_export_creates_no_file() {
    let fixture = ExportFixture::with_vectors();
    let (path, context) = (fixture.files.resolve_path("output"), TaskContext::default());
    context.cancel();
    for format in [ExportFormat::Csv, ExportFormat::Tbx, ExportFormat::Word2vec] {
        let exporter = fixture.create_exporter(format).unwrap();
        assert_matches!(exporter.save(&path, &context), Err(Error::Cancelled(_)));
        assert_matches!(
            exporter.write(&mut io::sink(), &context),
            Err(Error::Cancelled(_))
        );
        assert!(!path.exists());
    }
}

fn generate_terms() -> impl Strategy<Value = Vec<Term>> {
    let text = "[天輪𠮷aB01=+<>&\",;'|\\\\ -]{1,6}";
    let fields = (text, prop::option::of("FLN|部件"), text);
    let term = fields.prop_map(|(spelling, entity_type, note)| Term {
        entity_type,
        source: "a&b".to_owned(),
        note,
        ..Term::new(spelling, Status::Accepted)
    });
    let is_supported = |term: &Term| {
        let is_escaped = |cell: &str| cell.trim().starts_with('\'');
        Term::validate_text(&term.term).is_ok()
            && !is_escaped(&term.term)
            && !is_escaped(&term.note)
    };
    prop::collection::vec(term.prop_filter("unsupported term", is_supported), 1..6)
}

proptest! {
    #![proptest_config(create_proptest_config(40))]

    #[test]
    fn term_export_round_trips_through_import(terms in generate_terms()) {
        let fixture = ExportFixture::new("");
        fixture.files.run_transaction(|store| {
            let first = &terms[0];
            for term in &terms {
                let is_variant = to_key(&term.term) != to_key(&first.term)
                    && term.entity_type == first.entity_type;
                let canonical = is_variant.then(|| first.term.clone());
                store.add_term(&Term { canonical, ..term.clone() });
            }
        });
        let expected = fixture.files.termbase.read_terms()?;
        for (format, name) in [
            (ExportFormat::Csv, "a.csv"),
            (ExportFormat::Xlsx, "a.xlsx"),
            (ExportFormat::Jsonl, "a.jsonl"),
            (ExportFormat::Tbx, "a.tbx"),
        ] {
            prop_assert_eq!(&fixture.export_and_import(format, name), &expected, "{}", name);
        }
        // A spaCy pattern has no source or note.
        let patterns = fixture.export_and_import(ExportFormat::Spacy, "b.jsonl");
        prop_assert_eq!(format_terms(&patterns), format_terms(&expected));
    }
}
