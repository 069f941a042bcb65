//! The kinds of node and relation, and their names in Neo4j.
//!
//! The node kinds and the first seven relations are those of Wang, Yin and Gao, "Cases Integration
//! System for Fault Diagnosis of CNC Machine Tools Based on Knowledge Graph" (2023).

use serde::Serialize;

/// The kind of a node, which determines its label.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum NodeKind {
    /// The symptom of one case. Every relation starts at a symptom.
    Symptom,
    /// A control system.
    System,
    /// A machine type.
    Machine,
    /// A part at which a fault was observed.
    Position,
    /// The full text of a diagnosis.
    Analysis,
    /// A confirmed or suspected cause.
    Cause,
    /// One step in locating a fault.
    Locating,
    /// A successful or failed measure.
    Measure,
}

impl NodeKind {
    /// All node kinds.
    pub const ALL: [Self; 8] = [
        Self::Symptom,
        Self::System,
        Self::Machine,
        Self::Position,
        Self::Analysis,
        Self::Cause,
        Self::Locating,
        Self::Measure,
    ];

    /// Returns the label, without a prefix. Node ids are derived from it, so it must never change.
    pub fn label(self) -> &'static str {
        match self {
            Self::Symptom => "FaultSymptom",
            Self::System => "CncSystem",
            Self::Machine => "MachineType",
            Self::Position => "FaultPosition",
            Self::Analysis => "FaultAnalysis",
            Self::Cause => "FaultCause",
            Self::Locating => "FaultLocating",
            Self::Measure => "FaultMeasure",
        }
    }

    pub(crate) fn is_equipment(self) -> bool {
        matches!(self, Self::System | Self::Machine | Self::Position)
    }
}

/// The kind of a relation from a symptom to another node.
///
/// Suspected causes and failed measures are separate relation types instead of flags, so that a
/// query for causes or measures cannot return them by accident.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum RelationKind {
    /// The control system of the faulty machine.
    System,
    /// The type of the faulty machine.
    Machine,
    /// A part at which the fault was observed.
    Position,
    /// The diagnosis.
    Analysis,
    /// A confirmed cause.
    Cause,
    /// A step in locating the fault.
    Locating,
    /// A measure that fixed the fault.
    Measure,
    /// A cause that was considered but not confirmed.
    SuspectedCause,
    /// A measure that did not fix the fault.
    FailedMeasure,
}

impl RelationKind {
    /// All relation kinds.
    pub const ALL: [Self; 9] = [
        Self::System,
        Self::Machine,
        Self::Position,
        Self::Analysis,
        Self::Cause,
        Self::Locating,
        Self::Measure,
        Self::SuspectedCause,
        Self::FailedMeasure,
    ];

    /// Returns the relationship type in Neo4j.
    pub fn type_name(self) -> &'static str {
        match self {
            Self::System => "HAS_SYSTEM",
            Self::Machine => "HAS_MACHINE",
            Self::Position => "HAS_POSITION",
            Self::Analysis => "HAS_ANALYSIS",
            Self::Cause => "HAS_CAUSE",
            Self::Locating => "HAS_LOCATING",
            Self::Measure => "HAS_MEASURE",
            Self::SuspectedCause => "SUSPECTED_CAUSE",
            Self::FailedMeasure => "FAILED_MEASURE",
        }
    }

    /// Returns the kind of the node at which the relation ends.
    pub fn target_kind(self) -> NodeKind {
        match self {
            Self::System => NodeKind::System,
            Self::Machine => NodeKind::Machine,
            Self::Position => NodeKind::Position,
            Self::Analysis => NodeKind::Analysis,
            Self::Cause | Self::SuspectedCause => NodeKind::Cause,
            Self::Locating => NodeKind::Locating,
            Self::Measure | Self::FailedMeasure => NodeKind::Measure,
        }
    }
}
