; Calls of `llvm.dbg.*` are the older form of debug records, and an expression may be a numbered node.
; FLAGS -g
; CHECK DebugOperation PlusUconst 4
; CHECK DebugDeclare %{{\w+}} %slot
; CHECK DebugValue %{{\w+}} %x
; CHECK-NOT OpFunctionCall
define spir_func void @f(i32 %x) !dbg !10 {
  %slot = alloca i32
  call void @llvm.dbg.declare(metadata ptr %slot, metadata !11, metadata !DIExpression()), !dbg !20
  tail call void @llvm.dbg.value(metadata i32 %x, metadata !11, metadata !12), !dbg !20
  ret void, !dbg !20
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "old.c", directory: "/src")
!2 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!10 = distinct !DISubprogram(name: "f", file: !1, line: 1, isLocal: false, isDefinition: true, unit: !0)
!11 = !DILocalVariable(name: "x", scope: !10, file: !1, line: 2, type: !2)
!12 = !DIExpression(DW_OP_plus_uconst, 4, DW_OP_stack_value)
!20 = !DILocation(line: 2, column: 7, scope: !10)
