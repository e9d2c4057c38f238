//! The ops of MLIR's NVVM dialect that ordinary kernels use, each with the intrinsic that it calls.

use super::GpuCall::{Intrinsic, Namesake, NumberedBarrier};
use super::gpu_call::gpu_dialect;
use super::syntax as custom;
use crate::{EnumTable, Enumeration, Spec, Type as Ty, enumeration};

enumeration! {
    /// Which lane a shuffle reads.
    pub enum ShuffleKind "nvvm shfl_kind" { Butterfly "bfly" 0, Up "up" 1, Down "down" 2, Index "idx" 3 }
}

enumeration! {
    /// What a vote asks of the lanes.
    pub enum VoteKind "nvvm vote_sync_kind" { Any "any" 0, All "all" 1, Ballot "ballot" 2, Uniform "uni" 3 }
}

enumeration! {
    /// Whether a match looks for the lanes that agree, or for all to agree.
    pub enum MatchKind "nvvm match_sync_kind" { Any "any" 0, All "all" 1 }
}

enumeration! {
    /// How a reduction combines the lanes.
    pub enum ReductionKind "nvvm redux_kind" {
        Add "add" 1, And "and" 2, Max "max" 3, Min "min" 4, Or "or" 5,
        UMax "umax" 6, UMin "umin" 7, Xor "xor" 8, FMin "fmin" 9, FMax "fmax" 10,
    }
}

/// The enumerations that the generic form writes as `#nvvm<name keyword>`.
pub(crate) const NVVM_TABLES: [fn() -> &'static EnumTable; 4] =
    [ShuffleKind::table, VoteKind::table, MatchKind::table, ReductionKind::table];

const BARE: Spec = Spec::syntax("attrs");

gpu_dialect! {
    /// The part of the NVVM dialect that ordinary kernels use.
    pub enum NvvmOp in "nvvm" {
        Barrier0 "barrier0" () -> Zero {} = BARE => NumberedBarrier;
        Barrier "barrier" (id_and_count*) -> Zero {}
            = Spec::syntax("@ attrs").custom(&custom::BARRIER_OPERANDS)
            => NumberedBarrier;
        BarWarpSync "bar.warp.sync" (mask) -> Zero {} = Spec::syntax("%mask attrs : :mask") => Namesake;
        ClusterArrive "cluster.arrive" () -> Zero { aligned?: Unit }
            = BARE
            => Intrinsic("nvvm.barrier.cluster.arrive{aligned?.aligned}");
        ClusterArriveRelaxed "cluster.arrive.relaxed" () -> Zero { aligned?: Unit }
            = BARE
            => Intrinsic("nvvm.barrier.cluster.arrive.relaxed{aligned?.aligned}");
        ClusterWait "cluster.wait" () -> Zero { aligned?: Unit }
            = BARE
            => Intrinsic("nvvm.barrier.cluster.wait{aligned?.aligned}");

        ShflSync "shfl.sync" (mask, value, offset, clamp) -> One {
            kind: Enum(ShuffleKind::table), return_value_and_is_valid?: Unit
        } = Spec::syntax("$kind %mask , %value , %offset , %clamp attrs : :value -> :result")
            => Intrinsic("nvvm.shfl.sync.{kind}.{:value}{return_value_and_is_valid?p}");
        VoteSync "vote.sync" (mask, predicate) -> One { kind: Enum(VoteKind::table) }
            = Spec::syntax("$kind %mask , %predicate attrs -> :result")
            => Intrinsic("nvvm.vote.{kind}.sync");
        MatchSync "match.sync" (mask, value) -> One { kind: Enum(MatchKind::table) }
            = Spec::syntax("$kind %mask , %value attrs : :value -> :result")
            => Intrinsic("nvvm.match.{kind}.sync.{:value}{kind=all?p}");
        ReduxSync "redux.sync" (value, mask) -> One {
            kind: Enum(ReductionKind::table), abs?: Int(Ty::I1), nan?: Int(Ty::I1)
        } = Spec::syntax("$kind %value , %mask attrs : :value -> :result")
            => Intrinsic("nvvm.redux.sync.{kind}{abs?.abs}{nan?.NaN}");

        RcpApproxFtzF "rcp.approx.ftz.f" (operand) -> One {} = Spec::syntax("%operand attrs : :result") => Namesake;
        Nanosleep "nanosleep" (duration) -> Zero {} = Spec::syntax("attrs %duration") => Namesake;
        Breakpoint "breakpoint" () -> Zero {} = BARE => Intrinsic("debugtrap");
        Exit "exit" () -> Zero {} = BARE => Namesake;
    }
    ids {
        AggrSmemSize "read.ptx.sreg.aggr.smem.size" => Intrinsic("nvvm.read.ptx.sreg.aggr_smem_size");
        Clock "read.ptx.sreg.clock" => Namesake;
        Clock64 "read.ptx.sreg.clock64" => Namesake;
        ClusterCtaidX "read.ptx.sreg.cluster.ctaid.x" => Namesake;
        ClusterCtaidY "read.ptx.sreg.cluster.ctaid.y" => Namesake;
        ClusterCtaidZ "read.ptx.sreg.cluster.ctaid.z" => Namesake;
        ClusterCtarank "read.ptx.sreg.cluster.ctarank" => Namesake;
        ClusterNctaidX "read.ptx.sreg.cluster.nctaid.x" => Namesake;
        ClusterNctaidY "read.ptx.sreg.cluster.nctaid.y" => Namesake;
        ClusterNctaidZ "read.ptx.sreg.cluster.nctaid.z" => Namesake;
        ClusterNctarank "read.ptx.sreg.cluster.nctarank" => Namesake;
        ClusteridX "read.ptx.sreg.clusterid.x" => Namesake;
        ClusteridY "read.ptx.sreg.clusterid.y" => Namesake;
        ClusteridZ "read.ptx.sreg.clusterid.z" => Namesake;
        CtaidX "read.ptx.sreg.ctaid.x" => Namesake;
        CtaidY "read.ptx.sreg.ctaid.y" => Namesake;
        CtaidZ "read.ptx.sreg.ctaid.z" => Namesake;
        DynamicSmemSize "read.ptx.sreg.dynamic.smem.size" => Intrinsic("nvvm.read.ptx.sreg.dynamic_smem_size");
        Envreg0 "read.ptx.sreg.envreg0" => Namesake;
        Envreg1 "read.ptx.sreg.envreg1" => Namesake;
        Envreg2 "read.ptx.sreg.envreg2" => Namesake;
        Envreg3 "read.ptx.sreg.envreg3" => Namesake;
        Envreg4 "read.ptx.sreg.envreg4" => Namesake;
        Envreg5 "read.ptx.sreg.envreg5" => Namesake;
        Envreg6 "read.ptx.sreg.envreg6" => Namesake;
        Envreg7 "read.ptx.sreg.envreg7" => Namesake;
        Envreg8 "read.ptx.sreg.envreg8" => Namesake;
        Envreg9 "read.ptx.sreg.envreg9" => Namesake;
        Envreg10 "read.ptx.sreg.envreg10" => Namesake;
        Envreg11 "read.ptx.sreg.envreg11" => Namesake;
        Envreg12 "read.ptx.sreg.envreg12" => Namesake;
        Envreg13 "read.ptx.sreg.envreg13" => Namesake;
        Envreg14 "read.ptx.sreg.envreg14" => Namesake;
        Envreg15 "read.ptx.sreg.envreg15" => Namesake;
        Envreg16 "read.ptx.sreg.envreg16" => Namesake;
        Envreg17 "read.ptx.sreg.envreg17" => Namesake;
        Envreg18 "read.ptx.sreg.envreg18" => Namesake;
        Envreg19 "read.ptx.sreg.envreg19" => Namesake;
        Envreg20 "read.ptx.sreg.envreg20" => Namesake;
        Envreg21 "read.ptx.sreg.envreg21" => Namesake;
        Envreg22 "read.ptx.sreg.envreg22" => Namesake;
        Envreg23 "read.ptx.sreg.envreg23" => Namesake;
        Envreg24 "read.ptx.sreg.envreg24" => Namesake;
        Envreg25 "read.ptx.sreg.envreg25" => Namesake;
        Envreg26 "read.ptx.sreg.envreg26" => Namesake;
        Envreg27 "read.ptx.sreg.envreg27" => Namesake;
        Envreg28 "read.ptx.sreg.envreg28" => Namesake;
        Envreg29 "read.ptx.sreg.envreg29" => Namesake;
        Envreg30 "read.ptx.sreg.envreg30" => Namesake;
        Envreg31 "read.ptx.sreg.envreg31" => Namesake;
        Globaltimer "read.ptx.sreg.globaltimer" => Namesake;
        GlobaltimerLo "read.ptx.sreg.globaltimer.lo" => Namesake;
        Gridid "read.ptx.sreg.gridid" => Namesake;
        Laneid "read.ptx.sreg.laneid" => Namesake;
        LanemaskEq "read.ptx.sreg.lanemask.eq" => Namesake;
        LanemaskGe "read.ptx.sreg.lanemask.ge" => Namesake;
        LanemaskGt "read.ptx.sreg.lanemask.gt" => Namesake;
        LanemaskLe "read.ptx.sreg.lanemask.le" => Namesake;
        LanemaskLt "read.ptx.sreg.lanemask.lt" => Namesake;
        NclusteridX "read.ptx.sreg.nclusterid.x" => Namesake;
        NclusteridY "read.ptx.sreg.nclusterid.y" => Namesake;
        NclusteridZ "read.ptx.sreg.nclusterid.z" => Namesake;
        NctaidX "read.ptx.sreg.nctaid.x" => Namesake;
        NctaidY "read.ptx.sreg.nctaid.y" => Namesake;
        NctaidZ "read.ptx.sreg.nctaid.z" => Namesake;
        Nsmid "read.ptx.sreg.nsmid" => Namesake;
        NtidX "read.ptx.sreg.ntid.x" => Namesake;
        NtidY "read.ptx.sreg.ntid.y" => Namesake;
        NtidZ "read.ptx.sreg.ntid.z" => Namesake;
        Nwarpid "read.ptx.sreg.nwarpid" => Namesake;
        Smid "read.ptx.sreg.smid" => Namesake;
        TidX "read.ptx.sreg.tid.x" => Namesake;
        TidY "read.ptx.sreg.tid.y" => Namesake;
        TidZ "read.ptx.sreg.tid.z" => Namesake;
        TotalSmemSize "read.ptx.sreg.total.smem.size" => Intrinsic("nvvm.read.ptx.sreg.total_smem_size");
        Warpid "read.ptx.sreg.warpid" => Namesake;
        Warpsize "read.ptx.sreg.warpsize" => Namesake;
    }
}
