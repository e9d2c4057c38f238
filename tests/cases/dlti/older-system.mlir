module attributes {
  dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<i32, dense<[32, 64]> : vector<2xi64>>, #dlti.dl_entry<"dlti.stack_alignment", 128>>,
  dlti.target_system_desc_spec = #dlti.target_system_desc_spec<
    #dlti.target_device_desc_spec<#dlti.dl_entry<"dlti.device_id", 0 : ui32>, #dlti.dl_entry<"dlti.device_type", "CPU">>,
    #dlti.target_device_desc_spec<#dlti.dl_entry<"dlti.device_id", 1 : ui32>, #dlti.dl_entry<"dlti.device_type", "GPU">,
      #dlti.dl_entry<"dlti.max_vector_op_width", 128 : ui32>>>
} {}

// $ llbridge opt in.mlir | mlir-opt
// module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<[32, 64]> : vector<2xi64>, "dlti.stack_alignment" = 128 : i64>, dlti.target_system_spec = #dlti.target_system_spec<"0" = #dlti.target_device_spec<"dlti.device_id" = 0 : ui32, "dlti.device_type" = "CPU">, "1" = #dlti.target_device_spec<"dlti.device_id" = 1 : ui32, "dlti.device_type" = "GPU", "dlti.max_vector_op_width" = 128 : ui32>>} {
// }
//
// $ llbridge export in.mlir
// in.mlir: warning: LLVM has no place for the attribute 'dlti.target_system_spec', which is left out
// target datalayout = "S128-i32:32:64"
// $ sed 's/^module attributes {/&llbridge.format = 1,/' in.mlir | llbridge export
// <stdin>: warning: LLVM has no place for the attribute 'dlti.target_system_spec', which is left out
// target datalayout = "S128-i32:32:64"
