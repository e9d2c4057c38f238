//! The ops of MLIR's ROCDL dialect that ordinary kernels use, each with the intrinsic that it calls.

use super::GpuCall::{Fenced, Intrinsic, Library, Namesake, Overloaded};
use super::gpu_call::gpu_dialect;
use super::intrinsics::PARAMETERS;
use crate::{Spec, Type as Ty};

const BARE: Spec = Spec::syntax("attrs");
const NUMBERED: Spec = Spec::syntax("id = $id attrs");
const WAIT: Spec = Spec::syntax("$count attrs");
const LISTED: Spec = Spec::syntax("%* attrs : :signature");
const SWAP: Spec = Spec::syntax("attrs %old , %source , $fi , $boundControl : :signature");
const MATH: Spec = Spec::syntax("%operand :operand attrs -> :result");

gpu_dialect! {
    /// The part of the ROCDL dialect that ordinary kernels use.
    pub enum RocdlOp in "rocdl" {
        Barrier "barrier" () -> Zero {} = BARE => Fenced("amdgcn.s.barrier");
        SBarrier "s.barrier" () -> Zero {} = BARE => Namesake;
        SBarrierSignal "s.barrier.signal" () -> Zero { id: Int(Ty::I32) } = NUMBERED => Namesake;
        SBarrierWait "s.barrier.wait" () -> Zero { id: Int(Ty::I16) } = NUMBERED => Namesake;
        SchedBarrier "sched.barrier" () -> Zero { mask: Int(Ty::I32) } = Spec::syntax("$mask attrs") => Namesake;
        SWaitcnt "s.waitcnt" () -> Zero { bitfield: Int(Ty::I32) } = Spec::syntax("attrs $bitfield") => Namesake;
        SWaitDscnt "s.wait.dscnt" () -> Zero { count: Int(Ty::I16) } = WAIT => Namesake;
        SWaitExpcnt "s.wait.expcnt" () -> Zero { count: Int(Ty::I16) } = WAIT => Namesake;
        SWaitLoadcnt "s.wait.loadcnt" () -> Zero { count: Int(Ty::I16) } = WAIT => Namesake;
        SWaitStorecnt "s.wait.storecnt" () -> Zero { count: Int(Ty::I16) } = WAIT => Namesake;

        Ballot "ballot" (predicate) -> One {} = Spec::syntax("%predicate attrs : :result") => Overloaded;
        MbcntLo "mbcnt.lo" (mask, base) -> One {} = LISTED.more_attrs(PARAMETERS) => Namesake;
        MbcntHi "mbcnt.hi" (mask, base) -> One {} = LISTED.more_attrs(PARAMETERS) => Namesake;
        DsBpermute "ds_bpermute" (index, source) -> One {} = LISTED => Intrinsic("amdgcn.ds.bpermute");
        DsSwizzle "ds_swizzle" (source, pattern) -> One {} = LISTED => Intrinsic("amdgcn.ds.swizzle");
        Readlane "readlane" (source, lane) -> One {} = LISTED => Overloaded;
        Readfirstlane "readfirstlane" (source) -> One {} = Spec::syntax("%source attrs : :result") => Overloaded;
        UpdateDpp "update.dpp" (old, source) -> One {
            dppCtrl: Int(Ty::I32), rowMask: Int(Ty::I32), bankMask: Int(Ty::I32), boundCtrl: Int(Ty::I1)
        } = Spec::syntax("attrs %old , %source with $dppCtrl , $rowMask , $bankMask , $boundCtrl : :result")
            => Overloaded;
        Permlanex16 "permlanex16" (old, source, low, high) -> One { fi: Int(Ty::I1), boundControl: Int(Ty::I1) }
            = Spec::syntax("attrs %old , %source , %low , %high , $fi , $boundControl : :result , :low")
            => Overloaded;
        Permlane16Swap "permlane16.swap" (old, source) -> One { fi: Int(Ty::I1), boundControl: Int(Ty::I1) }
            = SWAP
            => Namesake;
        Permlane32Swap "permlane32.swap" (old, source) -> One { fi: Int(Ty::I1), boundControl: Int(Ty::I1) }
            = SWAP
            => Namesake;

        Cos "cos" (operand) -> One {} = MATH => Overloaded;
        Exp2 "exp2" (operand) -> One {} = MATH => Overloaded;
        Log "log" (operand) -> One {} = MATH => Overloaded;
        Rcp "rcp" (operand) -> One {} = MATH => Overloaded;
        Sin "sin" (operand) -> One {} = MATH => Overloaded;
        Sqrt "sqrt" (operand) -> One {} = MATH => Overloaded;
        Tanh "tanh" (operand) -> One {} = MATH => Overloaded;
        Fmed3 "fmed3" (a, b, c) -> One {} = Spec::syntax("%* attrs : :result") => Overloaded;
    }
    ids {
        WorkitemIdX "workitem.id.x" => Namesake;
        WorkitemIdY "workitem.id.y" => Namesake;
        WorkitemIdZ "workitem.id.z" => Namesake;
        WorkgroupIdX "workgroup.id.x" => Namesake;
        WorkgroupIdY "workgroup.id.y" => Namesake;
        WorkgroupIdZ "workgroup.id.z" => Namesake;
        ClusterIdX "cluster.id.x" => Namesake;
        ClusterIdY "cluster.id.y" => Namesake;
        ClusterIdZ "cluster.id.z" => Namesake;
        WorkgroupDimX "workgroup.dim.x" => Library("__ockl_get_local_size", 0);
        WorkgroupDimY "workgroup.dim.y" => Library("__ockl_get_local_size", 1);
        WorkgroupDimZ "workgroup.dim.z" => Library("__ockl_get_local_size", 2);
        GridDimX "grid.dim.x" => Library("__ockl_get_num_groups", 0);
        GridDimY "grid.dim.y" => Library("__ockl_get_num_groups", 1);
        GridDimZ "grid.dim.z" => Library("__ockl_get_num_groups", 2);
        WavefrontSize "wavefrontsize" => Namesake;
    }
}
