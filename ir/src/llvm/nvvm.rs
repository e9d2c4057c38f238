//! The ops of MLIR's NVVM dialect that its importer makes of calls to intrinsics.

use crate::{Dialect, Spec};

macro_rules! registers {
    ($($variant:ident $method:ident $name:literal,)*) => {
        crate::dialect! {
            /// The part of the NVVM dialect that stands for single intrinsics.
            pub enum NvvmOp in "nvvm" {
                RcpApproxFtzF rcp_approx_ftz_f "rcp.approx.ftz.f" (operand) -> One {} = Spec::syntax("%operand attrs : :result");
                $($variant $method $name () -> One { range?: Record("llvm.constant_range") } = REGISTER;)*
            }
        }
    };
}

const REGISTER: Spec = Spec::syntax("{ range $range } attrs : :result");

registers! {
    AggrSmemSize aggr_smem_size "read.ptx.sreg.aggr.smem.size", Clock clock "read.ptx.sreg.clock",
    Clock64 clock64 "read.ptx.sreg.clock64", ClusterCtaidX cluster_ctaid_x "read.ptx.sreg.cluster.ctaid.x",
    ClusterCtaidY cluster_ctaid_y "read.ptx.sreg.cluster.ctaid.y",
    ClusterCtaidZ cluster_ctaid_z "read.ptx.sreg.cluster.ctaid.z",
    ClusterCtarank cluster_ctarank "read.ptx.sreg.cluster.ctarank",
    ClusterNctaidX cluster_nctaid_x "read.ptx.sreg.cluster.nctaid.x",
    ClusterNctaidY cluster_nctaid_y "read.ptx.sreg.cluster.nctaid.y",
    ClusterNctaidZ cluster_nctaid_z "read.ptx.sreg.cluster.nctaid.z",
    ClusterNctarank cluster_nctarank "read.ptx.sreg.cluster.nctarank",
    ClusteridX clusterid_x "read.ptx.sreg.clusterid.x", ClusteridY clusterid_y "read.ptx.sreg.clusterid.y",
    ClusteridZ clusterid_z "read.ptx.sreg.clusterid.z", CtaidX ctaid_x "read.ptx.sreg.ctaid.x",
    CtaidY ctaid_y "read.ptx.sreg.ctaid.y", CtaidZ ctaid_z "read.ptx.sreg.ctaid.z",
    DynamicSmemSize dynamic_smem_size "read.ptx.sreg.dynamic.smem.size", Envreg0 envreg0 "read.ptx.sreg.envreg0",
    Envreg1 envreg1 "read.ptx.sreg.envreg1", Envreg2 envreg2 "read.ptx.sreg.envreg2",
    Envreg3 envreg3 "read.ptx.sreg.envreg3", Envreg4 envreg4 "read.ptx.sreg.envreg4",
    Envreg5 envreg5 "read.ptx.sreg.envreg5", Envreg6 envreg6 "read.ptx.sreg.envreg6",
    Envreg7 envreg7 "read.ptx.sreg.envreg7", Envreg8 envreg8 "read.ptx.sreg.envreg8",
    Envreg9 envreg9 "read.ptx.sreg.envreg9", Envreg10 envreg10 "read.ptx.sreg.envreg10",
    Envreg11 envreg11 "read.ptx.sreg.envreg11", Envreg12 envreg12 "read.ptx.sreg.envreg12",
    Envreg13 envreg13 "read.ptx.sreg.envreg13", Envreg14 envreg14 "read.ptx.sreg.envreg14",
    Envreg15 envreg15 "read.ptx.sreg.envreg15", Envreg16 envreg16 "read.ptx.sreg.envreg16",
    Envreg17 envreg17 "read.ptx.sreg.envreg17", Envreg18 envreg18 "read.ptx.sreg.envreg18",
    Envreg19 envreg19 "read.ptx.sreg.envreg19", Envreg20 envreg20 "read.ptx.sreg.envreg20",
    Envreg21 envreg21 "read.ptx.sreg.envreg21", Envreg22 envreg22 "read.ptx.sreg.envreg22",
    Envreg23 envreg23 "read.ptx.sreg.envreg23", Envreg24 envreg24 "read.ptx.sreg.envreg24",
    Envreg25 envreg25 "read.ptx.sreg.envreg25", Envreg26 envreg26 "read.ptx.sreg.envreg26",
    Envreg27 envreg27 "read.ptx.sreg.envreg27", Envreg28 envreg28 "read.ptx.sreg.envreg28",
    Envreg29 envreg29 "read.ptx.sreg.envreg29", Envreg30 envreg30 "read.ptx.sreg.envreg30",
    Envreg31 envreg31 "read.ptx.sreg.envreg31", Globaltimer globaltimer "read.ptx.sreg.globaltimer",
    GlobaltimerLo globaltimer_lo "read.ptx.sreg.globaltimer.lo", Gridid gridid "read.ptx.sreg.gridid",
    Laneid laneid "read.ptx.sreg.laneid", LanemaskEq lanemask_eq "read.ptx.sreg.lanemask.eq",
    LanemaskGe lanemask_ge "read.ptx.sreg.lanemask.ge", LanemaskGt lanemask_gt "read.ptx.sreg.lanemask.gt",
    LanemaskLe lanemask_le "read.ptx.sreg.lanemask.le", LanemaskLt lanemask_lt "read.ptx.sreg.lanemask.lt",
    NclusteridX nclusterid_x "read.ptx.sreg.nclusterid.x", NclusteridY nclusterid_y "read.ptx.sreg.nclusterid.y",
    NclusteridZ nclusterid_z "read.ptx.sreg.nclusterid.z", NctaidX nctaid_x "read.ptx.sreg.nctaid.x",
    NctaidY nctaid_y "read.ptx.sreg.nctaid.y", NctaidZ nctaid_z "read.ptx.sreg.nctaid.z",
    Nsmid nsmid "read.ptx.sreg.nsmid", NtidX ntid_x "read.ptx.sreg.ntid.x", NtidY ntid_y "read.ptx.sreg.ntid.y",
    NtidZ ntid_z "read.ptx.sreg.ntid.z", Nwarpid nwarpid "read.ptx.sreg.nwarpid", Smid smid "read.ptx.sreg.smid",
    TidX tid_x "read.ptx.sreg.tid.x", TidY tid_y "read.ptx.sreg.tid.y", TidZ tid_z "read.ptx.sreg.tid.z",
    TotalSmemSize total_smem_size "read.ptx.sreg.total.smem.size", Warpid warpid "read.ptx.sreg.warpid",
    Warpsize warpsize "read.ptx.sreg.warpsize",
}

impl NvvmOp {
    /// The start of every op's name. The rest of the dialect counts as unregistered.
    pub(crate) const PREFIX: &[u8] = b"nvvm.";

    /// The name of the intrinsic.
    pub fn intrinsic_name(self) -> String {
        format!("llvm.{}", self.kind().name.replace(".smem.", "_smem_"))
    }
}
