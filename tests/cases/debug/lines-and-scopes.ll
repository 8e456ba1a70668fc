; Each instruction gets its line and scope. Both end with a block, and nothing comes before a phi.
; FLAGS -g
; FLAGS -g --spirv-version 1.0 --target-env opencl1.2
; CHECK OpString "/src/sum.cl"
; CHECK OpString "/include/twice.h"
; CHECK DebugCompilationUnit 65536 5 %{{\w+}} OpenCL_C
; CHECK DebugFunction {{.*}} 3 0 {{.*}} FlagIsDefinition|FlagPrototyped 4 %test
; CHECK DebugInlinedAt 6
; CHECK %test = OpFunction
; CHECK OpLine %{{\w+}} 4 0
; CHECK OpStore
; CHECK OpLine %{{\w+}} 5 11
; CHECK OpLoad
; CHECK OpNoLine
; CHECK OpBranch
; CHECK OpPhi
; CHECK DebugScope %{{\w+}} %{{\w+}}
; CHECK OpLine %{{\w+}} 1 30
; CHECK OpIAdd
; CHECK OpLine %{{\w+}} 7 3
; CHECK OpStore
; CHECK-COUNT 4: OpLine
; CHECK-COUNT 3: DebugScope
; CHECK-COUNT 1: DebugLexicalBlock
; IN i32 21
; OUT i32 42
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) !dbg !10 {
entry:
  store i32 0, ptr addrspace(1) %out
  %value = load i32, ptr addrspace(1) %in, !dbg !20
  br label %next
next:
  %same = phi i32 [ %value, %entry ], !dbg !20
  %twice = add i32 %same, %same, !dbg !21
  store i32 %twice, ptr addrspace(1) %out, !dbg !23
  ret void, !dbg !23
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3, !4}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "sum.cl", directory: "/src")
!2 = !DIFile(filename: "/include/twice.h", directory: "/src")
!3 = !{i32 7, !"Dwarf Version", i32 5}
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !DISubroutineType(types: !{})
!10 = distinct !DISubprogram(name: "test", scope: !1, file: !1, line: 3, type: !5, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!11 = distinct !DISubprogram(name: "twice", scope: !2, file: !2, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!12 = distinct !DILexicalBlock(scope: !10, file: !1, line: 6, column: 3)
!13 = !DILexicalBlockFile(scope: !12, file: !1, discriminator: 2)
!20 = !DILocation(line: 5, column: 11, scope: !10)
!21 = !DILocation(line: 1, column: 30, scope: !11, inlinedAt: !22)
!22 = distinct !DILocation(line: 6, column: 9, scope: !12)
!23 = !DILocation(line: 7, column: 3, scope: !13)
