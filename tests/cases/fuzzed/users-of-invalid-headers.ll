; An invalid header is one error. No pass copies it into an alias, or finds a fault in its other users.
target triple = "spirv64-unknown-unknown"

%opaque = type opaque

@unsized = addrspace(1) constant %opaque undef ; ERROR invalid: cannot have the type
@appended = appending addrspace(1) constant i32 1 ; ERROR invalid: only an array
@table = addrspace(1) global [2 x ptr addrspace(1)] [ptr addrspace(1) @unsized, ptr addrspace(1) @appended]

@of.result = alias i8 (i8), ptr @result
@of.both = weak alias void (), ptr @both
@of.sret = alias i32 (ptr), ptr @sret
@of.appended = alias i32, ptr addrspace(1) @appended

define spir_kernel i8 @result(i8 %x) { ; ERROR invalid: must return `void`
  ret i8 %x
}

define void @both() noinline alwaysinline { ; ERROR invalid: contradicts
  ret void
}

define i32 @sret(ptr sret(i32) %to) { ; ERROR invalid: must return `void`
  ret i32 0
}

define spir_kernel void @variadic(...) { ; ERROR invalid: cannot be variadic
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %out) {
  %slot = alloca i32
  %a = call i8 @result(i8 1)
  %b = call i8 @of.result(i8 %a)
  call void @of.both()
  %c = call i32 @sret(ptr sret(i32) %slot)
  call spir_kernel void (...) @variadic(i32 %c)
  %d = load i32, ptr addrspace(1) @of.appended
  %e = load i32, ptr addrspace(1) @unsized
  %sum = add i32 %d, %e
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
