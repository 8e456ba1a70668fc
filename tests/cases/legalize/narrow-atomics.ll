; Atomics of 8 and 16 bits change their own part of a word and nothing else.
; IN i8 0xf0 2 3 0x84 5 6 7 8
; OUT i64 0x1020605fff9ff10
; OUT i16 0x8403
; OUT i8 240 6 255 0 6
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %at1 = getelementptr i8, ptr addrspace(1) %in, i64 1
  %at2 = getelementptr i8, ptr addrspace(1) %in, i64 2
  %at5 = getelementptr i8, ptr addrspace(1) %in, i64 5
  %at6 = getelementptr i8, ptr addrspace(1) %in, i64 6
  %added = atomicrmw add ptr addrspace(1) %in, i8 32 seq_cst, align 4
  %signed = atomicrmw max ptr addrspace(1) %at2, i16 -7 acquire
  %swapped = cmpxchg ptr addrspace(1) %at1, i8 2, i8 -1 release acquire
  %missed = cmpxchg weak ptr addrspace(1) %at5, i8 2, i8 -1 monotonic seq_cst
  store atomic i16 258, ptr addrspace(1) %at6 release, align 2
  %loaded = load atomic i8, ptr addrspace(1) %at5 acquire, align 1
  fence syncscope("workgroup") acq_rel
  %all = load i64, ptr addrspace(1) %in, align 8
  store i64 %all, ptr addrspace(1) %out, align 8
  %signed.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i16 %signed, ptr addrspace(1) %signed.to, align 2
  %added.to = getelementptr i8, ptr addrspace(1) %out, i64 10
  store i8 %added, ptr addrspace(1) %added.to, align 1
  %loaded.to = getelementptr i8, ptr addrspace(1) %out, i64 11
  store i8 %loaded, ptr addrspace(1) %loaded.to, align 1
  %did = extractvalue { i8, i1 } %swapped, 1
  %did.wide = sext i1 %did to i8
  %did.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 12
  store i8 %did.wide, ptr addrspace(1) %did.wide.to, align 1
  %did.not = extractvalue { i8, i1 } %missed, 1
  %did.not.wide = sext i1 %did.not to i8
  %did.not.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 13
  store i8 %did.not.wide, ptr addrspace(1) %did.not.wide.to, align 1
  %seen = extractvalue { i8, i1 } %missed, 0
  %seen.to = getelementptr i8, ptr addrspace(1) %out, i64 14
  store i8 %seen, ptr addrspace(1) %seen.to, align 1
  ret void
}
