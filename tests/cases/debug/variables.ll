; A record binds its variable only to a value that SPIR-V has at that point. Otherwise the variable becomes undefined.
; FLAGS -g
; CHECK DebugGlobalVariable {{.*}} %total FlagIsDefinition
; CHECK DebugLocalVariable {{.*}} 2 0 %{{\w+}} None 1
; CHECK DebugOperation Fragment 0 16
; CHECK %test = OpFunction
; CHECK DebugDeclare %{{\w+}} %slot
; CHECK DebugValue %{{\w+}} %in
; CHECK DebugValue %{{\w+}} %uint_7
; CHECK %value = OpLoad
; CHECK DebugValue %{{\w+}} %value
; CHECK DebugValue %{{\w+}} %second
; CHECK DebugValue %{{\w+}} %sum
; CHECK-COUNT 1: DebugOperation Deref
; CHECK-COUNT 4: DebugValue %{{\w+}} %{{\d+}} %
; CHECK-COUNT 3: DebugLocalVariable
; IN i32 1 5
; OUT i32 1
@total = addrspace(1) global i32 0, !dbg !7

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) !dbg !10 {
entry:
  %slot = alloca i32
  %generic = addrspacecast ptr %slot to ptr addrspace(4)
    #dbg_declare(ptr addrspace(4) %generic, !12, !DIExpression(), !20)
    #dbg_value(ptr addrspace(1) %in, !11, !DIExpression(), !20)
    #dbg_value(i32 7, !12, !DIExpression(DW_OP_LLVM_fragment, 0, 16), !20)
    ; Not defined yet.
    #dbg_value(i32 %value, !12, !DIExpression(), !20)
  %value = load i32, ptr addrspace(1) %in, !dbg !20
    #dbg_value(i32 %value, !12, !DIExpression(), !20)
  %second = getelementptr i32, ptr addrspace(1) %in, i64 1
    #dbg_declare(ptr addrspace(1) %second, !13, !DIExpression(), !20)
  %is_zero = icmp eq i32 %value, 0
  br i1 %is_zero, label %then, label %end
then:
  %sum = add i32 %value, 1
    #dbg_value(i32 %sum, !12, !DIExpression(), !20)
  br label %end
end:
    ; Not on every path, an operation that the instruction set lacks, and a type that would need a capability.
    #dbg_value(i32 %sum, !12, !DIExpression(), !20)
    #dbg_value(i32 %value, !12, !DIExpression(DW_OP_constu, 2, DW_OP_mul, DW_OP_stack_value), !20)
    #dbg_value(double 1.0, !12, !DIExpression(), !20)
  store i32 %value, ptr addrspace(1) %out
  ret void
}

!llvm.dbg.cu = !{!0}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: FullDebug, globals: !{!7})
!1 = !DIFile(filename: "variables.cl", directory: "")
!2 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!3 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !2, size: 64, dwarfAddressSpace: 1)
!5 = !DISubroutineType(types: !{null, !3, !3})
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef))
!8 = distinct !DIGlobalVariable(name: "total", scope: !0, file: !1, line: 1, type: !2, isLocal: false, isDefinition: true)
!10 = distinct !DISubprogram(name: "test", scope: !1, file: !1, line: 2, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!11 = !DILocalVariable(name: "in", arg: 1, scope: !10, file: !1, line: 2, type: !3)
!12 = !DILocalVariable(name: "x", scope: !10, file: !1, line: 3, type: !2)
!13 = !DILocalVariable(name: "y", scope: !10, file: !1, line: 4, type: !2)
!20 = !DILocation(line: 3, column: 7, scope: !10)
