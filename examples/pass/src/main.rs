//! Checks the LLVM IR on standard input with the added pass: `cargo run -p pointee-example-pass < kernel.ll`.

use std::io;

use pointee_compiler::Compiler;
use pointee_example_pass::DoubleBuffers;

fn main() -> io::Result<()> {
    let mut compiler = Compiler::builder().add_pass(DoubleBuffers).finish();
    compiler.set_text(io::read_to_string(io::stdin())?);
    for report in compiler.diagnostics() {
        let source = report.range.map_or("", |range| &compiler.text()[range]);
        println!("{}: {}: {source}", report.code.name, report.message);
    }
    Ok(())
}
