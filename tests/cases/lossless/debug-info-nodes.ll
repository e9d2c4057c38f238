; Every kind of debug-info node, with every field set somewhere.

@g = global i32 0, !dbg !50, !dbg !52

define void @f() !dbg !60 {
  ret void, !dbg !DILocation(line: 4294967295, column: 65535, scope: !65, inlinedAt: !67, isImplicitCode: true)
}

!llvm.dbg.cu = !{!0, !3}
!llvm.module.flags = !{!9}
!all = !{!10, !11, !14, !15, !16, !17, !18, !19, !20, !21, !22, !23, !24, !26, !27, !28, !29, !30, !31, !32, !40, !41, !42, !43, !44, !45, !46, !47, !48}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, producer: "p", isOptimized: true, flags: "-x", runtimeVersion: 2, splitDebugFilename: "a.dwo", emissionKind: FullDebug, enums: !{!21}, retainedTypes: !{}, globals: !{!50}, imports: !{!46}, macros: !{!47}, dwoId: 18446744073709551615, splitDebugInlining: false, debugInfoForProfiling: true, nameTableKind: Apple, rangesBaseAddress: true, sysroot: "/", sdk: "s")
!1 = !DIFile(filename: "a\FF.c", directory: "", checksumkind: CSK_SHA256, checksum: "0000000000000000000000000000000000000000000000000000000000000000", source: "")
!2 = !DIFile(filename: "b", directory: "d", source: "int x;\0A")
!3 = distinct !DICompileUnit(language: DW_LANG_Fortran08, file: !2, emissionKind: DebugDirectivesOnly, enums: !4)
!4 = distinct !{}
!9 = !{i32 2, !"Debug Info Version", i32 3}

!10 = !DIBasicType(name: "b", size: 32, align: 8, encoding: DW_ATE_signed, flags: DIFlagBigEndian)
!11 = !DIBasicType(tag: DW_TAG_unspecified_type, size: 18446744073709551615, encoding: 200)
!12 = !DIFixedPointType(name: "r", size: 32, align: 32, encoding: DW_ATE_signed_fixed, flags: DIFlagLittleEndian, kind: Rational, numerator: -1, denominator: 340282366920938463463374607431768211456) ; ONLY: llvm >= 21
!13 = !DIFixedPointType(name: "d", size: 8, encoding: DW_ATE_unsigned_fixed, kind: Decimal, factor: -2) ; ONLY: llvm >= 21
!14 = !DIStringType(name: "s", stringLength: !62, stringLengthExpression: !DIExpression(DW_OP_push_object_address), stringLocationExpression: !DIExpression(DW_OP_deref), size: 8, align: 8, encoding: DW_ATE_UTF)
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, name: "p", scope: !20, file: !1, line: 1, baseType: null, size: 64, align: 64, offset: 8, flags: DIFlagPublic | DIFlagArtificial, dwarfAddressSpace: 0, annotations: !{!{!"tag", !"value"}})
!16 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, dwarfAddressSpace: 3), ptrAuthKey: 2, ptrAuthIsAddressDiscriminated: true, ptrAuthExtraDiscriminator: 1234, ptrAuthIsaPointer: true, ptrAuthAuthenticatesNullValues: true)
!17 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !20, baseType: !10, size: 3, offset: 1, flags: DIFlagBitField, extraData: i64 0)
; These two differ only in that one has an offset, of zero.
!18 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !10, offset: 0)
!19 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !10)
!20 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "c", scope: !42, file: !1, line: 2, baseType: !10, size: 8, align: 8, offset: 8, flags: DIFlagVirtualInheritance, elements: !{!17, !61, !45}, runtimeLang: DW_LANG_ObjC, vtableHolder: !20, templateParams: !{!30, !31, !32}, identifier: "id", annotations: !{})
!21 = !DICompositeType(tag: DW_TAG_enumeration_type, elements: !{!27, !28, !29})
!33 = !DICompositeType(tag: DW_TAG_enumeration_type, enumKind: DW_APPLE_ENUM_KIND_Open) ; ONLY: llvm >= 21
!22 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, elements: !{!24, !26}, dataLocation: !62, associated: !62, allocated: !DIExpression(DW_OP_dup), rank: 2)
!23 = !DICompositeType(tag: DW_TAG_variant_part, discriminator: !17, flags: 2149580800)
!24 = !DISubrange(count: -1, lowerBound: 0, stride: !62)
!25 = !DISubrangeType(name: "t", file: !1, line: 3, scope: !42, size: 8, align: 8, flags: DIFlagArtificial, baseType: !10, lowerBound: i64 -7, upperBound: i128 7, stride: !62, bias: !DIExpression(DW_OP_consts, 18446744073709551615)) ; ONLY: llvm >= 21
!26 = !DIGenericSubrange(count: !62, lowerBound: 1, stride: -4)
!27 = !DIEnumerator(name: "negative", value: -9223372036854775808)
!28 = !DIEnumerator(name: "large", value: 18446744073709551615, isUnsigned: true)
!29 = !DIEnumerator(name: "", value: 340282366920938463463374607431768211455, isUnsigned: true)
!30 = !DITemplateTypeParameter(name: "T", type: !10, defaulted: true)
!31 = !DITemplateValueParameter(name: "V", type: !15, defaulted: true, value: ptr @g)
!32 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, value: !"name")

!40 = !DISubrange(lowerBound: -3, upperBound: 9223372036854775807)
!41 = !DIGenericSubrange(lowerBound: !62, upperBound: !62, stride: !62)
!42 = !DINamespace(name: "n", scope: !43, exportSymbols: true)
!43 = !DIModule(scope: !0, name: "m", configMacros: "-DX", includePath: "i", apinotes: "a", file: !1, line: 4, isDecl: true)
!44 = !DICommonBlock(scope: !60, declaration: !51, name: "c", file: !1, line: 5)
!45 = !DIObjCProperty(name: "p", file: !1, line: 6, setter: "set:", getter: "get", attributes: 2316, type: !10)
!46 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "i", scope: !0, entity: !43, file: !1, line: 7, elements: !{!DIImportedEntity(tag: DW_TAG_imported_declaration, scope: !0)})
!47 = !DIMacroFile(line: 8, file: !1, nodes: !{!48, !DIMacro(type: DW_MACINFO_undef, name: "U")})
!48 = !DIMacro(type: DW_MACINFO_define, line: 9, name: "M", value: "1")

!50 = !DIGlobalVariableExpression(var: !51, expr: !DIExpression())
!51 = distinct !DIGlobalVariable(name: "g", linkageName: "_g", scope: !0, file: !1, line: 10, type: !10, isLocal: true, isDefinition: true, declaration: !17, templateParams: !{!30}, align: 64, annotations: !{!{!"a", i32 1}})
!52 = distinct !DIGlobalVariableExpression(var: !51, expr: !DIExpression(DW_OP_LLVM_convert, 8, DW_ATE_signed, DW_OP_breg3, 4, DW_OP_LLVM_extract_bits_zext, 1, 2, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 8))

!60 = distinct !DISubprogram(name: "f", linkageName: "_f", scope: !20, file: !1, line: 11, type: !64, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, templateParams: !{!30}, declaration: !61, retainedNodes: !{!62, !63}, thrownTypes: !{!10}, annotations: !{!{!"a", !"b"}}, targetFuncName: "t")
!61 = !DISubprogram(name: "f", scope: !20, type: !DISubroutineType(types: null), containingType: !20, virtualIndex: 4294967295, thisAdjustment: -8, spFlags: DISPFlagPureVirtual | 1024)
!62 = !DILocalVariable(name: "v", arg: 65535, scope: !60, file: !1, line: 13, type: !10, flags: DIFlagObjectPointer, align: 8, annotations: !{!{!"a", !"b"}})
!63 = !DILabel(scope: !66, name: "l", file: !1, line: 14)
!64 = !DISubroutineType(flags: DIFlagLValueReference, cc: DW_CC_LLVM_Swift, types: !{null, !10, null})
!65 = !DILexicalBlockFile(scope: !66, file: !2, discriminator: 3)
!66 = distinct !DILexicalBlock(scope: !60, file: !1, line: 15, column: 3)
!67 = distinct !DILocation(line: 16, scope: !60)

!all = !{!70, !71} ; ONLY: llvm >= 20
!70 = !DIBasicType(name: "b", num_extra_inhabitants: 3) ; ONLY: llvm >= 20
!71 = !DICompositeType(tag: DW_TAG_class_type, num_extra_inhabitants: 1, specification: !21) ; ONLY: llvm >= 20

define void @keyed() !dbg !77 { ret void, !dbg !DILocation(line: 1, scope: !77, atomGroup: 2305843009213693951, atomRank: 7) } ; ONLY: llvm >= 21
!all = !{!12, !13, !33, !72, !73, !74, !75, !76, !77} ; ONLY: llvm >= 21
!72 = !DIDerivedType(tag: DW_TAG_member, baseType: !10, size: !62, offset: !DIExpression(DW_OP_lit0)) ; ONLY: llvm >= 21
!73 = !DICompositeType(tag: DW_TAG_enumeration_type, enumKind: DW_APPLE_ENUM_KIND_Closed) ; ONLY: llvm >= 21
!74 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, elements: !{!25}, bitStride: i32 3) ; ONLY: llvm >= 21
!75 = !DILabel(scope: !60, name: "r", file: !1, line: 1, coroSuspendIdx: 1) ; ONLY: llvm >= 21
!76 = !DILabel(scope: !60, name: "l", file: !1, line: 1, column: 2, isArtificial: true, coroSuspendIdx: 0) ; ONLY: llvm >= 21
!77 = distinct !DISubprogram(name: "k", type: !64, spFlags: DISPFlagDefinition, unit: !0, keyInstructions: true) ; ONLY: llvm >= 21

!all = !{!78, !79} ; ONLY: llvm >= 22
!llvm.dbg.cu = !{!80} ; ONLY: llvm >= 22
!78 = !DIBasicType(name: "b", size: 32, dataSize: 17) ; ONLY: llvm >= 22
!79 = !DICompositeType(tag: DW_TAG_class_type, flags: DIFlagNameIsSimplified) ; ONLY: llvm >= 22
!80 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_Fortran, sourceLanguageVersion: 2018, file: !2) ; ONLY: llvm >= 22

!all = !{!81, !82} ; ONLY: llvm >= 23
!llvm.dbg.cu = !{!83, !84} ; ONLY: llvm >= 23
!81 = !DIBasicType(name: "b", size: 32, scope: !42, file: !1, line: 3) ; ONLY: llvm >= 23
!82 = !DIFixedPointType(name: "f", size: 8, encoding: DW_ATE_signed_fixed, kind: Binary, factor: 1, scope: !42, file: !1, line: 4) ; ONLY: llvm >= 23
!83 = distinct !DICompileUnit(language: DW_LANG_C99, dialect: DW_LLVM_LANG_DIALECT_simt, file: !2) ; ONLY: llvm >= 23
!84 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 1, dialect: DW_LLVM_LANG_DIALECT_tile, file: !2) ; ONLY: llvm >= 23
