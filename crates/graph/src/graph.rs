//! The in-memory graph, in which cases are linked by the nodes that they share.

use std::mem::take;

use lexsmith_cases::{CaseItem, FaultCase, SectionKind, SourceLocation};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::node_id::NodeId;
use crate::ontology::{NodeKind, RelationKind};

/// One symptom node per case, and the shared nodes that their relations end at.
#[derive(Debug, Default)]
pub struct FaultGraph {
    pub(crate) symptoms: Vec<SymptomNode>,
    pub(crate) shared_nodes: Vec<SharedNode>,
    pub(crate) duplicate_count: usize,
    node_index_by_id: FxHashMap<NodeId, usize>,
    /// The number of cases with each text digest.
    occurrence_counts: FxHashMap<NodeId, usize>,
    /// The text digest and the location of each case. The location distinguishes a recurring fault
    /// from a case that is added twice.
    added_cases: FxHashSet<(NodeId, SourceLocation)>,
}

/// The node of one case. Merging equal symptoms would separate causes from their measures.
#[derive(Debug)]
pub struct SymptomNode {
    pub id: NodeId,
    /// The symptom text, or else the title, or else the device.
    pub name: String,
    pub number: String,
    pub title: String,
    pub device: String,
    pub measure: String,
    pub note: String,
    pub source: SourceLocation,
    /// Grouped by kind, in the order of [`RelationKind::ALL`].
    pub relations: Vec<CaseRelation>,
}

/// Any node other than a symptom. Several cases can have a relation to it.
#[derive(Debug)]
pub struct SharedNode {
    pub id: NodeId,
    pub kind: NodeKind,
    /// The first spelling that was added.
    pub name: String,
}

/// A relation from a symptom to a shared node.
#[derive(Debug)]
pub struct CaseRelation {
    pub kind: RelationKind,
    /// The one-based index among the symptom's relations of this kind.
    pub order: usize,
    /// An index into [`FaultGraph::shared_nodes`].
    pub target_index: usize,
    /// The span of the case that names the target. Its text is empty for a whole section.
    pub item: CaseItem,
}

impl FaultGraph {
    /// Adds `case`, unless the graph has a case with the same text and source location.
    pub fn add_case(&mut self, mut case: FaultCase) {
        let text_digest = NodeId::from_case_text(&case);
        if !self.added_cases.insert((text_digest, case.source.clone())) {
            self.duplicate_count += 1;
            return;
        }
        let occurrence_count = self.occurrence_counts.entry(text_digest).or_default();
        let id = NodeId::from_case_occurrence(text_digest, *occurrence_count);
        *occurrence_count += 1;

        let mut relations = Vec::new();
        for (kind, items) in take_items(&mut case) {
            self.append_relations(kind, items, &mut relations);
        }
        let name = [&case.symptom, &case.title, &case.device]
            .into_iter()
            .find(|name| !name.trim().is_empty());
        self.symptoms.push(SymptomNode {
            id,
            name: name.cloned().unwrap_or_default(),
            number: case.number,
            title: case.title,
            device: case.device,
            measure: case.measure,
            note: case.note,
            source: case.source,
            relations,
        });
    }

    pub(crate) fn get_target(&self, relation: &CaseRelation) -> &SharedNode {
        &self.shared_nodes[relation.target_index]
    }

    /// Appends a relation of `kind` for each distinct node that `items` name.
    fn append_relations(
        &mut self,
        kind: RelationKind,
        items: Vec<CaseItem>,
        relations: &mut Vec<CaseRelation>,
    ) {
        let first_index = relations.len();
        let mut target_indices = FxHashSet::default();
        for mut item in items {
            let Some(target_index) = self.intern_node(kind.target_kind(), item.name()) else {
                continue;
            };
            // The same locating step can occur twice.
            if target_indices.insert(target_index) || kind == RelationKind::Locating {
                item.canonical = None;
                relations.push(CaseRelation {
                    kind,
                    order: relations.len() - first_index + 1,
                    target_index,
                    item,
                });
            }
        }
    }

    /// Returns the index of the node for `name`, adding it if necessary; `None` if `name` is blank.
    fn intern_node(&mut self, kind: NodeKind, name: &str) -> Option<usize> {
        let id = NodeId::from_name(kind, name)?;
        Some(*self.node_index_by_id.entry(id).or_insert_with(|| {
            let name = name.to_owned();
            self.shared_nodes.push(SharedNode { id, kind, name });
            self.shared_nodes.len() - 1
        }))
    }
}

/// Moves the items for each kind of relation out of `case`.
fn take_items(case: &mut FaultCase) -> [(RelationKind, Vec<CaseItem>); RelationKind::ALL.len()] {
    let analysis_kinds = [SectionKind::Analysis, SectionKind::Cause];
    let analysis = create_section_item(case, &analysis_kinds, &case.analysis);
    // If there are only failed measures, the measure section describes them and is not a repair.
    if case.measures.is_empty() && case.failed_measures.is_empty() {
        case.measures = vec![create_section_item(
            case,
            &[SectionKind::Measure],
            &case.measure,
        )];
    }
    [
        (RelationKind::System, take(&mut case.systems)),
        (RelationKind::Machine, take(&mut case.machines)),
        (RelationKind::Position, take(&mut case.positions)),
        (RelationKind::Analysis, vec![analysis]),
        (RelationKind::Cause, take(&mut case.causes)),
        (RelationKind::Locating, take(&mut case.locating_steps)),
        (RelationKind::Measure, take(&mut case.measures)),
        (
            RelationKind::SuspectedCause,
            take(&mut case.suspected_causes),
        ),
        (RelationKind::FailedMeasure, take(&mut case.failed_measures)),
    ]
}

/// Creates an item called `name` that spans all sections of `case` with one of `kinds`.
fn create_section_item(case: &FaultCase, kinds: &[SectionKind], name: &str) -> CaseItem {
    let sections = case
        .sections
        .iter()
        .filter(|section| kinds.contains(&section.kind));
    CaseItem {
        canonical: Some(name.to_owned()),
        start_offset: sections
            .clone()
            .map(|section| section.start_offset)
            .min()
            .unwrap_or(0),
        end_offset: sections
            .map(|section| section.end_offset)
            .max()
            .unwrap_or(0),
        ..CaseItem::default()
    }
}
