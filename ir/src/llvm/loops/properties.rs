//! The table of loop properties: LLVM's name for each, and its field in `#llvm.loop_annotation`.

/// How a field's value stands for a property's operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// `true` is the property with no operand, and `false` is its absence.
    Flag,
    /// The property, with no operand, is this value of the field.
    When(bool),
    /// An `i1`.
    Bool,
    /// An `i1`, which is the opposite of the field.
    Negated,
    /// An `i32` that is 0 or 1.
    WideBool,
    /// An `i32`.
    Int,
    /// A loop id, or properties.
    Followup,
    /// Access groups.
    Groups,
}

pub(super) struct Row {
    pub property: LoopProperty,
    /// The key of the group that the field is in; empty for none.
    pub group: &'static str,
    pub field: &'static str,
    pub form: Form,
    name: &'static str,
    /// Whether MLIR 22 has the field.
    pub in_mlir: bool,
}

macro_rules! properties {
    ($($in_mlir:literal { $($variant:ident $name:literal $group:literal $field:literal $form:expr,)* })*) => {
        /// The loop properties that have a typed spelling.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum LoopProperty {
            $($(#[doc = concat!("`", $name, "`")] $variant,)*)*
        }

        /// MLIR's rows are in the order in which it exports them.
        pub(super) const ROWS: &[Row] = {
            use Form::*;
            &[$($(Row {
                property: LoopProperty::$variant, name: $name, group: $group, field: $field,
                form: $form, in_mlir: $in_mlir,
            },)*)*]
        };
    };
}

properties! {
    true {
        DisableNonforced "llvm.loop.disable_nonforced" "" "disableNonforced" Flag,
        MustProgress "llvm.loop.mustprogress" "" "mustProgress" Flag,
        IsVectorized "llvm.loop.isvectorized" "" "isVectorized" WideBool,
        VectorizeEnable "llvm.loop.vectorize.enable" "vectorize" "disable" Negated,
        VectorizePredicateEnable "llvm.loop.vectorize.predicate.enable" "vectorize" "predicateEnable" Bool,
        VectorizeScalableEnable "llvm.loop.vectorize.scalable.enable" "vectorize" "scalableEnable" Bool,
        VectorizeWidth "llvm.loop.vectorize.width" "vectorize" "width" Int,
        VectorizeFollowupVectorized "llvm.loop.vectorize.followup_vectorized" "vectorize" "followupVectorized" Followup,
        VectorizeFollowupEpilogue "llvm.loop.vectorize.followup_epilogue" "vectorize" "followupEpilogue" Followup,
        VectorizeFollowupAll "llvm.loop.vectorize.followup_all" "vectorize" "followupAll" Followup,
        InterleaveCount "llvm.loop.interleave.count" "interleave" "count" Int,
        UnrollDisable "llvm.loop.unroll.disable" "unroll" "disable" When(true),
        UnrollEnable "llvm.loop.unroll.enable" "unroll" "disable" When(false),
        UnrollCount "llvm.loop.unroll.count" "unroll" "count" Int,
        UnrollRuntimeDisable "llvm.loop.unroll.runtime.disable" "unroll" "runtimeDisable" Bool,
        UnrollFull "llvm.loop.unroll.full" "unroll" "full" Flag,
        UnrollFollowupUnrolled "llvm.loop.unroll.followup_unrolled" "unroll" "followupUnrolled" Followup,
        UnrollFollowupRemainder "llvm.loop.unroll.followup_remainder" "unroll" "followupRemainder" Followup,
        UnrollFollowupAll "llvm.loop.unroll.followup_all" "unroll" "followupAll" Followup,
        UnrollAndJamDisable "llvm.loop.unroll_and_jam.disable" "unrollAndJam" "disable" When(true),
        UnrollAndJamEnable "llvm.loop.unroll_and_jam.enable" "unrollAndJam" "disable" When(false),
        UnrollAndJamCount "llvm.loop.unroll_and_jam.count" "unrollAndJam" "count" Int,
        UnrollAndJamFollowupOuter "llvm.loop.unroll_and_jam.followup_outer" "unrollAndJam" "followupOuter" Followup,
        UnrollAndJamFollowupInner "llvm.loop.unroll_and_jam.followup_inner" "unrollAndJam" "followupInner" Followup,
        UnrollAndJamFollowupRemainderOuter "llvm.loop.unroll_and_jam.followup_remainder_outer"
            "unrollAndJam" "followupRemainderOuter" Followup,
        UnrollAndJamFollowupRemainderInner "llvm.loop.unroll_and_jam.followup_remainder_inner"
            "unrollAndJam" "followupRemainderInner" Followup,
        UnrollAndJamFollowupAll "llvm.loop.unroll_and_jam.followup_all" "unrollAndJam" "followupAll" Followup,
        LicmDisable "llvm.licm.disable" "licm" "disable" Flag,
        LicmVersioningDisable "llvm.loop.licm_versioning.disable" "licm" "versioningDisable" Flag,
        DistributeEnable "llvm.loop.distribute.enable" "distribute" "disable" Negated,
        DistributeFollowupCoincident "llvm.loop.distribute.followup_coincident"
            "distribute" "followupCoincident" Followup,
        DistributeFollowupSequential "llvm.loop.distribute.followup_sequential"
            "distribute" "followupSequential" Followup,
        DistributeFollowupFallback "llvm.loop.distribute.followup_fallback" "distribute" "followupFallback" Followup,
        DistributeFollowupAll "llvm.loop.distribute.followup_all" "distribute" "followupAll" Followup,
        PipelineDisable "llvm.loop.pipeline.disable" "pipeline" "disable" Bool,
        PipelineInitiationInterval "llvm.loop.pipeline.initiationinterval" "pipeline" "initiationinterval" Int,
        PeeledCount "llvm.loop.peeled.count" "peeled" "count" Int,
        UnswitchPartialDisable "llvm.loop.unswitch.partial.disable" "unswitch" "partialDisable" Flag,
        ParallelAccesses "llvm.loop.parallel_accesses" "" "parallelAccesses" Groups,
    }
    false {
        EstimatedTripCount "llvm.loop.estimated_trip_count" "" "estimatedTripCount" Int,
        IsDistributed "llvm.loop.isdistributed" "" "isDistributed" WideBool,
        UnswitchInjectionDisable "llvm.loop.unswitch.injection.disable" "unswitch" "injectionDisable" Flag,
        UnswitchNontrivialDisable "llvm.loop.unswitch.nontrivial.disable" "unswitch" "nontrivialDisable" Flag,
        Align "llvm.loop.align" "" "align" Int,
    }
}

/// Each group's key, and its attribute's name.
pub(super) const GROUPS: [(&str, &str); 9] = [
    ("vectorize", "llvm.loop_vectorize"),
    ("interleave", "llvm.loop_interleave"),
    ("unroll", "llvm.loop_unroll"),
    ("unrollAndJam", "llvm.loop_unroll_and_jam"),
    ("licm", "llvm.loop_licm"),
    ("distribute", "llvm.loop_distribute"),
    ("pipeline", "llvm.loop_pipeline"),
    ("peeled", "llvm.loop_peeled"),
    ("unswitch", "llvm.loop_unswitch"),
];

impl LoopProperty {
    pub(super) fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    /// Whether it is a switch that is off by its absence. Parts of LLVM act on the name of one, whatever its operand.
    pub fn is_switch(self) -> bool {
        matches!(self.row().form, Form::Flag | Form::When(_))
            || matches!(self, Self::PipelineDisable | Self::UnrollRuntimeDisable)
    }

    /// LLVM's name, such as `llvm.loop.unroll.count`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The property that LLVM calls `name`.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        ROWS.iter().find(|row| row.name.as_bytes() == name).map(|row| row.property)
    }
}
