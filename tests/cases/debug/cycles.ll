; Metadata that leads back to itself, or to a node of the wrong kind, is left out. The rest stays.
; FLAGS -g
; CHECK OpString "<unknown>"
; CHECK-NOT OpLine %{{\w+}} {{[123]}} 0
; CHECK-COUNT 1: DebugValue
; CHECK-COUNT 1: DebugScope
; CHECK OpLine %{{\w+}} 9 1
; CHECK %g = OpFunction
; CHECK OpLine %{{\w+}} 9 1
define spir_func i32 @f(i32 %x) !dbg !10 {
    #dbg_value(i32 %x, !11, !DIExpression(), !23)
    #dbg_value(i32 %x, !1, !DIExpression(), !23)
  %a = add i32 %x, 1, !dbg !20
  %b = add i32 %a, 1, !dbg !21
  %c = add i32 %b, 1, !dbg !22
  ret i32 %c, !dbg !23
}

; Its subprogram is taken, so it gets lines and no scopes.
define spir_func void @g() !dbg !10 {
  ret void, !dbg !23
}

!llvm.dbg.cu = !{!0, !1}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !0, retainedTypes: !{!3, !4, !0, null}, globals: !{!10})
!1 = !DIFile(filename: "", directory: "")
!2 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !2)
!3 = !DIDerivedType(tag: DW_TAG_typedef, name: "self", scope: !3, baseType: !3)
!4 = !DICompositeType(tag: DW_TAG_structure_type, scope: !4, elements: !{!5, !4, !10})
!5 = !DIDerivedType(tag: DW_TAG_inheritance, baseType: !4)
!10 = distinct !DISubprogram(name: "f", scope: !10, file: !1, type: !2, declaration: !10, unit: !10)
!11 = !DILocalVariable(name: "x", scope: !10, type: !11)
!12 = distinct !DILexicalBlock(scope: !13)
!13 = distinct !DILexicalBlock(scope: !12)
!20 = !DILocation(line: 1, scope: !12)
!21 = distinct !DILocation(line: 2, scope: !10, inlinedAt: !21)
!22 = !DILocation(line: 3, scope: !4)
!23 = !DILocation(line: 9, column: 1, scope: !10)
