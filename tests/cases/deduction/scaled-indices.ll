; Multiples, masks and an integer that steps through a loop all land on elements.
; CASTS 0
; IN i32 2 10 200 3000 40000
; OUT i32 40400 0 40400
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %n = load i32, ptr addrspace(1) %in
  %i = zext i32 %n to i64
  %times = mul i64 %i, 12
  %plus = add i64 %times, -8
  %a.at = getelementptr i8, ptr addrspace(1) %in, i64 %plus
  %a = load i32, ptr addrspace(1) %a.at
  %odd = add i64 %i, 9
  %masked = and i64 %odd, -4
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 %masked
  %b = load i32, ptr addrspace(1) %b.at
  %c.at = getelementptr [4 x i8], ptr addrspace(1) %in, i64 %i
  %c = load i32, ptr addrspace(1) %c.at
  %ab = add i32 %a, %b
  %sum = add i32 %ab, %c
  br label %loop
loop:
  %bytes = phi i64 [ 0, %entry ], [ %further, %loop ]
  %to = getelementptr i8, ptr addrspace(1) %out, i64 %bytes
  store i32 %sum, ptr addrspace(1) %to
  %further = add i64 %bytes, 8
  %more = icmp ult i64 %further, 16
  br i1 %more, label %loop, label %done
done:
  ret void
}
