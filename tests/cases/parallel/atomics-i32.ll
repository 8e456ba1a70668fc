; 60,001 work items contend for each `i32`. Each result is the same in any order.
; The work item that finishes last copies them out, with the exclusive or of all the tickets that were drawn.
; GLOBAL-SIZE 60001
; LOCAL-SIZE 29
; IN i32 0 0 -1 0 0 5 0 0 -1 0 0 0 120009 60010 0 0
; IN i32 0 0
; OUT i32 1800090001 -180003 -86 85 1 -6 -39 49 1 -1 7 94 7 9 180003 60001
; OUT i32 60000
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %me = call spir_func i64 @_Z13get_global_idj(i32 0)
  %next = add i64 %me, 1
  %id = trunc i64 %next to i32
  %bits = and i64 %me, 85
  %odd = trunc i64 %bits to i32
  %even = xor i32 %odd, -1
  %small = urem i64 %me, 90
  %shifted = sub i64 %small, 40
  %nonzero = or i64 %shifted, 1
  %around = trunc i64 %nonzero to i32
  %add = getelementptr i32, ptr addrspace(1) %in, i64 0
  atomicrmw add ptr addrspace(1) %add, i32 %id monotonic
  %sub = getelementptr i32, ptr addrspace(1) %in, i64 1
  atomicrmw sub ptr addrspace(1) %sub, i32 3 monotonic
  %and = getelementptr i32, ptr addrspace(1) %in, i64 2
  atomicrmw and ptr addrspace(1) %and, i32 %even monotonic
  %or = getelementptr i32, ptr addrspace(1) %in, i64 3
  atomicrmw or ptr addrspace(1) %or, i32 %odd monotonic
  %xor = getelementptr i32, ptr addrspace(1) %in, i64 4
  atomicrmw xor ptr addrspace(1) %xor, i32 %id monotonic
  %nand = getelementptr i32, ptr addrspace(1) %in, i64 5
  atomicrmw nand ptr addrspace(1) %nand, i32 -1 monotonic
  %min = getelementptr i32, ptr addrspace(1) %in, i64 6
  atomicrmw min ptr addrspace(1) %min, i32 %around monotonic
  %max = getelementptr i32, ptr addrspace(1) %in, i64 7
  atomicrmw max ptr addrspace(1) %max, i32 %around monotonic
  %umin = getelementptr i32, ptr addrspace(1) %in, i64 8
  atomicrmw umin ptr addrspace(1) %umin, i32 %around monotonic
  %umax = getelementptr i32, ptr addrspace(1) %in, i64 9
  atomicrmw umax ptr addrspace(1) %umax, i32 %around monotonic
  %uinc_wrap = getelementptr i32, ptr addrspace(1) %in, i64 10
  atomicrmw uinc_wrap ptr addrspace(1) %uinc_wrap, i32 100 monotonic
  %udec_wrap = getelementptr i32, ptr addrspace(1) %in, i64 11
  atomicrmw udec_wrap ptr addrspace(1) %udec_wrap, i32 100 monotonic
  %usub_cond = getelementptr i32, ptr addrspace(1) %in, i64 12
  atomicrmw usub_cond ptr addrspace(1) %usub_cond, i32 2 monotonic
  %usub_sat = getelementptr i32, ptr addrspace(1) %in, i64 13
  atomicrmw usub_sat ptr addrspace(1) %usub_sat, i32 1 monotonic
  %swapped = getelementptr i32, ptr addrspace(1) %in, i64 14
  %first = load atomic i32, ptr addrspace(1) %swapped monotonic, align 4
  br label %retry

retry:
  %expected = phi i32 [ %first, %entry ], [ %seen, %retry ]
  %raised = add i32 %expected, 3
  %pair = cmpxchg ptr addrspace(1) %swapped, i32 %expected, i32 %raised monotonic monotonic
  %seen = extractvalue { i32, i1 } %pair, 0
  %won = extractvalue { i32, i1 } %pair, 1
  br i1 %won, label %draw, label %retry

draw:
  %counter = getelementptr i32, ptr addrspace(1) %in, i64 15
  %ticket = atomicrmw add ptr addrspace(1) %counter, i32 1 monotonic
  %word = add i32 %ticket, 0
  %tickets = getelementptr i32, ptr addrspace(1) %in, i64 16
  atomicrmw xor ptr addrspace(1) %tickets, i32 %word monotonic
  %finished = getelementptr i32, ptr addrspace(1) %tickets, i64 1
  %before = atomicrmw add ptr addrspace(1) %finished, i32 1 acq_rel
  %is.last = icmp eq i32 %before, 60000
  br i1 %is.last, label %copy, label %end

copy:
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 68, i1 false)
  br label %end

end:
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare void @llvm.memcpy.p1.p1.i64(ptr addrspace(1), ptr addrspace(1), i64, i1)
