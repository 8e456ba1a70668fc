//! The `pointee` program.

fn main() -> std::process::ExitCode {
    pointee::main()
}
