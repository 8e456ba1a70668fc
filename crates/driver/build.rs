//! Links the program at a fixed address on Linux. Relocating the tables of SPIR-V's grammar at each start would take
//! as long as compiling a small kernel.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let is_set = |key: &str, value: &str| std::env::var(key).is_ok_and(|found| found.split(',').any(|it| it == value));
    let is_static = is_set("CARGO_CFG_TARGET_FEATURE", "crt-static");
    if is_set("CARGO_CFG_TARGET_OS", "linux") && is_set("CARGO_CFG_TARGET_ENV", "gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
