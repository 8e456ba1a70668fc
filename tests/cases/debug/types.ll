; Types add no capability, and what spirv-val forbids becomes the nearest thing that it allows.
; FLAGS -g
; CHECK-COUNT 0: OpCapability {{Int64|GenericPointer}}
; CHECK OpString "list"
; CHECK DebugTypeEnum {{.*}} %uint_32 None %uint_4294967295
; CHECK DebugTypedef
; CHECK DebugTypeVector %{{\w+}} 4
; CHECK DebugTypeArray %{{\w+}} %uint_16
; CHECK DebugTypeArray %{{\w+}} %uint_3
; CHECK DebugTypeArray %{{\w+}} %uint_1
; CHECK DebugTypeBasic %{{\w+}} %uint_0 Unspecified
; CHECK DebugTypeQualifier %{{\w+}} ConstType
; CHECK DebugTypePointer %{{\w+}} CrossWorkgroup None
; CHECK DebugTypeComposite %{{\w+}} Structure
; CHECK DebugTypeComposite %{{\w+}} Class
; CHECK DebugTypePointer %{{\w+}} Workgroup FlagLValueReference
; CHECK DebugTypeMember {{.*}} %uint_0 %uint_64 None
; CHECK DebugTypeInheritance {{.*}} FlagIsPublic
; CHECK-COUNT 1: DebugTypedef
define spir_kernel void @empty() {
  ret void
}

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, enums: !{!3}, retainedTypes: !{!5, !6, !7, !8, !10, !14})
!1 = !DIFile(filename: "types.clcpp", directory: "/src")
!2 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!3 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "sign", baseType: !2, size: 32, elements: !{!DIEnumerator(name: "minus", value: -1)})
!4 = !DIDerivedType(tag: DW_TAG_typedef, name: "lane", baseType: !2)
!5 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, flags: DIFlagVector, elements: !{!DISubrange(count: 4)})
!6 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, flags: DIFlagVector, elements: !{!DISubrange(count: 16)})
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !2, elements: !{!DISubrange(count: -1), !DISubrange(lowerBound: 1, upperBound: 3)})
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64, dwarfAddressSpace: 4)
!9 = !DIDerivedType(tag: DW_TAG_const_type, baseType: null)
!10 = !DIDerivedType(tag: DW_TAG_typedef, name: "list", baseType: !11)
!11 = distinct !DICompositeType(tag: DW_TAG_structure_type, size: 64, elements: !{!12})
!12 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !11, baseType: !13, size: 64)
!13 = !DIDerivedType(tag: DW_TAG_reference_type, baseType: !10, size: 64, dwarfAddressSpace: 3)
!14 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "huge", size: 68719476736, elements: !{!15})
!15 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !14, baseType: !10, flags: DIFlagPublic)
