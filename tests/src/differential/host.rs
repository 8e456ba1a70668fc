//! Runs generated programs on this machine through LLVM, many in one process.

use std::collections::BTreeSet;

use crate::generate::Program;
use crate::{Result, stdout_of, tool};

/// Runs a program up to its end, or to a call of `@trap`.
const GUARD: &str = "@jump = internal global [512 x i8] zeroinitializer, align 16
declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32)
define void @trap() {
  call void @_longjmp(ptr @jump, i32 1)
  unreachable
}
define void @guard(ptr %program, ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %returns = call i32 @_setjmp(ptr @jump)
  %is.first = icmp eq i32 %returns, 0
  br i1 %is.first, label %run, label %end
run:
  call void %program(ptr addrspace(1) %in, ptr addrspace(1) %out)
  br label %end
end:
  ret void
}
";

/// The output of each program. If LLVM fails, the programs are split until the one at fault is alone.
pub(super) fn run(programs: &[&Program]) -> Vec<Result<Vec<u8>>> {
    match stdout_of(tool("lli-22").arg("-O0"), link(programs).as_bytes()) {
        Ok(mut bytes) => {
            programs.iter().map(|program| Ok(bytes.drain(..8 * program.observed.len()).collect())).collect()
        }
        Err(error) if programs.len() == 1 => vec![Err(error)],
        Err(_) => programs.chunks(programs.len().div_ceil(2)).flat_map(run).collect(),
    }
}

/// One module whose `main` runs each program and writes its output. On the host, all address spaces are the same memory.
fn link(programs: &[&Program]) -> String {
    let (mut module, mut main) = (GUARD.to_owned(), String::new());
    for (index, program) in programs.iter().enumerate() {
        let (name, size) = (format!("@program{index}"), 8 * program.observed.len());
        let input: String = program.input.iter().map(|byte| format!("\\{byte:02X}")).collect();
        module +=
            &program.definitions.replace("spir_kernel ", "").replace("@test", &name).replace("@llvm.trap", "@trap");
        module += &format!("{name}.in = addrspace(1) global [{} x i8] c\"{input}\", align 8\n", program.input.len());
        module += &format!("{name}.out = addrspace(1) global [{size} x i8] zeroinitializer, align 8\n");
        main += &format!("  call void @guard(ptr {name}, ptr addrspace(1) {name}.in, ptr addrspace(1) {name}.out)\n");
        main += &format!("  call i64 @write(i32 1, ptr addrspace(1) {name}.out, i64 {size})\n");
    }
    let declarations: BTreeSet<_> = programs.iter().flat_map(|program| &program.declarations).collect();
    module.extend(declarations.into_iter().map(|declaration| format!("{declaration}\n")));
    module + &format!("declare i64 @write(i32, ptr addrspace(1), i64)\ndefine i32 @main() {{\n{main}  ret i32 0\n}}\n")
}
