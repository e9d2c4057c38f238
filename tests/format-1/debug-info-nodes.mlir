#di_file = #llvm.di_file<"a\FF.c" in "", checksumKind = CSK_SHA256, checksum = "0000000000000000000000000000000000000000000000000000000000000000", source = "">
#di_enumerator = #llvm.di_enumerator<name = "negative", value = -9223372036854775808>
#di_enumerator1 = #llvm.di_enumerator<name = "large", value = -1, isUnsigned = true>
#di_enumerator2 = #llvm.di_enumerator<value = -1 : i128, isUnsigned = true>
#di_composite_type = #llvm.di_composite_type<tag = DW_TAG_enumeration_type, enumKind = DW_APPLE_ENUM_KIND_Closed, elements = #di_enumerator, #di_enumerator1, #di_enumerator2>
#di_module = #llvm.di_module<file = #di_file, scope = #di_compile_unit, name = "m", configMacros = "-DX", includePath = "i", apinotes = "a", line = 4, isDecl = true>
#di_imported_entity = #llvm.di_imported_entity<tag = DW_TAG_imported_declaration, scope = #di_compile_unit>
#di_imported_entity1 = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #di_compile_unit, entity = #di_module, file = #di_file, line = 7, name = "i", elements = #di_imported_entity>
#di_macro = #llvm.di_macro<type = DW_MACINFO_define, line = 9, name = "M", value = "1">
#di_macro1 = #llvm.di_macro<type = DW_MACINFO_undef, name = "U">
#di_macro_file = #llvm.di_macro_file<type = DW_MACINFO_start_file, line = 8, file = #di_file, nodes = #di_macro, #di_macro1>
#di_compile_unit = distinct #llvm.di_compile_unit<sourceLanguage = DW_LANG_C_plus_plus_14, file = #di_file, producer = "p", isOptimized = true, emissionKind = Full, nameTableKind = Apple, splitDebugFilename = "a.dwo", flags = "-x", runtimeVersion = 2, dwoId = 18446744073709551615, debugInfoForProfiling = true, rangesBaseAddress = true, sysroot = "/", sdk = "s", enums = #di_composite_type, retainedTypes = [], globals = #di_global_variable_expression, imports = #di_imported_entity1, macros = #di_macro_file>
#di_basic_type = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "b", sizeInBits = 32, encoding = DW_ATE_signed, alignInBits = 8, dataSizeInBits = 17, numExtraInhabitants = 3, flags = BigEndian>
#di_namespace = #llvm.di_namespace<name = "n", scope = #di_module, exportSymbols = true>
#di_template_type_parameter = #llvm.di_template_type_parameter<name = "T", type = #di_basic_type, defaulted = true>
#md = #llvm.md<"tag", "value">
#di_derived_type = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "p", file = #di_file, line = 1, scope = #di_composite_type1, sizeInBits = 64, alignInBits = 64, offsetInBits = 8, dwarfAddressSpace = 0, flags = "Public|Artificial", annotations = #md>
#di_template_value_parameter = #llvm.di_template_value_parameter<tag = DW_TAG_template_value_parameter, name = "V", type = #di_derived_type, defaulted = true, value = @g : !llvm.ptr>
#di_template_value_parameter1 = #llvm.di_template_value_parameter<tag = DW_TAG_GNU_template_template_param, value = "name">
#di_subroutine_type = #llvm.di_subroutine_type<>
#di_subprogram = #llvm.di_subprogram<scope = #di_composite_type1, name = "f", subprogramFlags = "PureVirtual|1024", type = #di_subroutine_type, containingType = #di_composite_type1, virtualIndex = 4294967295, thisAdjustment = -8>
#di_objc_property = #llvm.di_objc_property<name = "p", file = #di_file, line = 6, getter = "get", setter = "set:", attributes = 2316, type = #di_basic_type>
#di_composite_type1 = distinct #llvm.di_composite_type<tag = DW_TAG_class_type, name = "c", file = #di_file, line = 2, scope = #di_namespace, baseType = #di_basic_type, flags = "VirtualInheritance|NameIsSimplified", sizeInBits = 8, alignInBits = 8, offsetInBits = 8, runtimeLang = DW_LANG_ObjC, numExtraInhabitants = 1, vtableHolder = #di_composite_type1, specification = #di_composite_type, identifier = "id", templateParams = #di_template_type_parameter, #di_template_value_parameter, #di_template_value_parameter1, annotations = [], elements = #di_derived_type1, #di_subprogram, #di_objc_property>
#di_subroutine_type1 = #llvm.di_subroutine_type<callingConvention = DW_CC_LLVM_Swift, flags = LValueReference, types = #llvm.di_null_type, #di_basic_type, #llvm.di_null_type>
#md1 = #llvm.md<#di_template_type_parameter>
#di_lexical_block = distinct #llvm.di_lexical_block<scope = #di_subprogram1, file = #di_file, line = 15, column = 3>
#di_label = #llvm.di_label<scope = #di_lexical_block, name = "l", file = #di_file, line = 14, column = 2, isArtificial = true, coroSuspendIdx = 0>
#di_label1 = #llvm.di_label<scope = #di_subprogram1, name = "r", file = #di_file, line = 1, coroSuspendIdx = 1>
#md2 = #llvm.md<"a", "b">
#md3 = #llvm.md<#md2>
#di_subprogram1 = distinct #llvm.di_subprogram<compileUnit = #di_compile_unit, scope = #di_composite_type1, name = "f", linkageName = "_f", file = #di_file, line = 11, scopeLine = 12, subprogramFlags = "Definition|Optimized", type = #di_subroutine_type1, flags = Prototyped, declaration = #di_subprogram, targetFuncName = "t", keyInstructions = true, templateParams = tuple(#md1), thrownTypes = #di_basic_type, retainedNodes = #di_local_variable, #di_label, #di_label1, annotations = tuple(#md3)>
#di_local_variable = #llvm.di_local_variable<scope = #di_subprogram1, name = "v", file = #di_file, line = 13, arg = 65535, alignInBits = 8, type = #di_basic_type, flags = ObjectPointer, annotations = tuple(#md3)>
#di_derived_type1 = #llvm.di_derived_type<tag = DW_TAG_member, name = "m", scope = #di_composite_type1, baseType = #di_basic_type, sizeInBits = #di_local_variable, offsetInBits = #llvm.di_expression<[DW_OP_lit0]>, flags = BitField, extraData = 0 : i64>
#md4 = #llvm.md<"a", 1 : i32>
#di_global_variable = distinct #llvm.di_global_variable<scope = #di_compile_unit, name = "g", linkageName = "_g", file = #di_file, line = 10, type = #di_basic_type, isLocalToUnit = true, isDefined = true, alignInBits = 64, declaration = #di_derived_type1, templateParams = tuple(#md1), annotations = #md4>
#di_global_variable_expression = #llvm.di_global_variable_expression<var = #di_global_variable, expr = #llvm.di_expression<>>
#di_global_variable_expression1 = distinct #llvm.di_global_variable_expression<var = #di_global_variable, expr = #llvm.di_expression<[DW_OP_LLVM_convert(8, 5), DW_OP_breg3(4), DW_OP_LLVM_extract_bits_zext(1, 2), DW_OP_stack_value, DW_OP_LLVM_fragment(0, 8)]>>
#di_file1 = #llvm.di_file<"b" in "d", source = "int x;\0A">
#di_lexical_block_file = #llvm.di_lexical_block_file<scope = #di_lexical_block, file = #di_file1, discriminator = 3>
#di_location = distinct #llvm.di_location<line = 16, scope = #di_subprogram1>
#di_location1 = #llvm.di_location<line = 4294967295, column = 65535, scope = #di_lexical_block_file, inlinedAt = #di_location, isImplicitCode = true, atomGroup = 2305843009213693951, atomRank = 7>
#md5 = distinct #llvm.md<>
#di_compile_unit1 = distinct #llvm.di_compile_unit<sourceLanguage = DW_LANG_Pascal83, sourceLanguageVersion = 2018, file = #di_file1, emissionKind = DebugDirectivesOnly, splitDebugInlining = true, enums = tuple(#md5)>
#di_basic_type1 = #llvm.di_basic_type<tag = DW_TAG_unspecified_type, sizeInBits = -1, encoding = 200>
#di_fixed_point_type = #llvm.di_fixed_point_type<tag = DW_TAG_base_type, name = "r", sizeInBits = 32, encoding = DW_ATE_signed_fixed, alignInBits = 32, flags = LittleEndian, kind = Rational, numerator = true, denominator = -340282366920938463463374607431768211456 : i129>
#di_fixed_point_type1 = #llvm.di_fixed_point_type<tag = DW_TAG_base_type, name = "d", sizeInBits = 8, encoding = DW_ATE_unsigned_fixed, kind = Decimal, factor = -2, numerator = false, denominator = false>
#di_string_type = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", sizeInBits = 8, alignInBits = 8, stringLength = #di_local_variable, stringLengthExp = #llvm.di_expression<[DW_OP_push_object_address]>, stringLocationExp = #llvm.di_expression<[DW_OP_deref]>, encoding = DW_ATE_UTF>
#di_derived_type2 = #llvm.di_derived_type<tag = DW_TAG_pointer_type, dwarfAddressSpace = 3>
#di_derived_type3 = #llvm.di_derived_type<tag = DW_TAG_LLVM_ptrauth_type, baseType = #di_derived_type2, ptrAuth = 6330962>
#di_derived_type4 = #llvm.di_derived_type<tag = DW_TAG_typedef, baseType = #di_basic_type, offsetInBits = 0>
#di_derived_type5 = #llvm.di_derived_type<tag = DW_TAG_typedef, baseType = #di_basic_type>
#di_subrange = #llvm.di_subrange<count = -1, lowerBound = 0, stride = #di_local_variable>
#di_subrange_type = #llvm.di_subrange_type<name = "t", file = #di_file, line = 3, scope = #di_namespace, baseType = #di_basic_type, flags = Artificial, sizeInBits = 8, alignInBits = 8, lowerBound = -7, upperBound = 7 : i128, stride = #di_local_variable, bias = #llvm.di_expression<[DW_OP_consts(18446744073709551615)]>>
#di_generic_subrange = #llvm.di_generic_subrange<count = #di_local_variable, lowerBound = #llvm.di_expression<[DW_OP_consts(1)]>, stride = #llvm.di_expression<[DW_OP_consts(18446744073709551612)]>>
#di_composite_type2 = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #di_basic_type, dataLocation = #di_local_variable, rank = 2, allocated = #llvm.di_expression<[DW_OP_dup]>, associated = #di_local_variable, bitStride = 3 : i32, elements = #di_subrange, #di_subrange_type, #di_generic_subrange>
#di_composite_type3 = #llvm.di_composite_type<tag = DW_TAG_variant_part, flags = "2149580800", discriminator = #di_derived_type1>
#di_composite_type4 = #llvm.di_composite_type<tag = DW_TAG_enumeration_type, enumKind = DW_APPLE_ENUM_KIND_Open>
#di_subrange1 = #llvm.di_subrange<lowerBound = -3, upperBound = 9223372036854775807>
#di_generic_subrange1 = #llvm.di_generic_subrange<lowerBound = #di_local_variable, upperBound = #di_local_variable, stride = #di_local_variable>
#di_common_block = #llvm.di_common_block<scope = #di_subprogram1, decl = #di_global_variable, name = "c", file = #di_file, line = 5>
module attributes {llbridge.format = 1 : i64, llvm.source_filename = "debug-info-nodes.ll"} {
  llvm.mlir.global external @g(0 : i32) {md.dbg = [#di_global_variable_expression, #di_global_variable_expression1]} : i32
  llvm.func @f() attributes {md.dbg = #di_subprogram1} {
    llvm.return loc(#di_location1)
  }
  llvm.named_metadata "llvm.dbg.cu" [#di_compile_unit, #di_compile_unit1]
  llvm.module_flags [#llvm.mlir.module_flag<warning, "Debug Info Version", 3 : i32>]
  llvm.named_metadata "all" [#di_basic_type, #di_basic_type1, #di_fixed_point_type, #di_fixed_point_type1, #di_string_type, #di_derived_type, #di_derived_type3, #di_derived_type1, #di_derived_type4, #di_derived_type5, #di_composite_type1, #di_composite_type, #di_composite_type2, #di_composite_type3, #di_subrange, #di_subrange_type, #di_generic_subrange, #di_enumerator, #di_enumerator1, #di_enumerator2, #di_template_type_parameter, #di_template_value_parameter, #di_template_value_parameter1, #di_composite_type4, #di_subrange1, #di_generic_subrange1, #di_namespace, #di_module, #di_common_block, #di_objc_property, #di_imported_entity1, #di_macro_file, #di_macro]
}
