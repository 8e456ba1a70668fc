; A field that points to an array of its own wide struct makes a cycle that SPIR-V cannot declare.
%padding = type { i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8 }
%node = type { ptr addrspace(1), %padding }
@nodes = addrspace(1) global [2 x %node] zeroinitializer

; CHECK-IR %node = type { i8 addrspace(1)*, %padding }
define spir_kernel void @link() {
  %children = load ptr addrspace(1), ptr addrspace(1) @nodes
  %both = load [2 x %node], ptr addrspace(1) %children
  store [2 x %node] %both, ptr addrspace(1) @nodes
  ret void
}
