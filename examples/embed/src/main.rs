//! A small embedder. It compiles a kernel, asks about it from another thread, edits it, and checks it for a device.

use std::error::Error;
use std::fmt::Write;
use std::thread;

use pointee_ide::{Cancellable, Change, Encoding, Host, Snapshot, Target, compile};

const KERNEL: &str = "\
define spir_kernel void @fill(ptr addrspace(1) %out) {
  store float 1.0, ptr addrspace(1) %out
  ret void
}
";

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", session()?);
    Ok(())
}

fn session() -> Result<String, Box<dyn Error>> {
    let binary = compile(KERNEL, &Target::default()).binary().ok_or("the kernel has errors")?;
    let mut log = format!("compiled to {} bytes\n", binary.len());

    let mut host = Host::new(KERNEL);
    let snapshot = host.snapshot();
    log += &thread::spawn(move || describe(&snapshot)).join().map_err(|_| "the thread panicked")??;

    let at = KERNEL.find("float").ok_or("the kernel stores no float")?;
    host.apply([Change::bytes(at..at + "float".len(), "double")]);
    host.apply([Change::bytes(0..0, "target triple = \"spirv64v1.4\"\n")]);
    log += &describe(&host.snapshot())?;

    host.set_target(&Target::default().with_spirv_version("1.2")?);
    Ok(log + &describe(&host.snapshot())?)
}

/// The diagnostics or, if there are none, each pointer's type and each kernel's requirements.
fn describe(snapshot: &Snapshot) -> Cancellable<String> {
    let diagnostics = snapshot.diagnostics()?;
    if !diagnostics.is_empty() {
        return Ok(diagnostics.iter().map(|each| format!("{}: {}\n", each.code, each.message)).collect());
    }
    let (lines, mut text) = (snapshot.lines(Encoding::Utf8), String::new());
    for hint in snapshot.type_hints(0..snapshot.text().len())? {
        _ = writeln!(text, "line {} has a {}", lines.position(hint.offset).line + 1, hint.ty);
    }
    for requirements in snapshot.kernels()?.into_iter().filter_map(|kernel| kernel.requirements) {
        _ = writeln!(text, "the kernel requires {requirements}");
    }
    Ok(text)
}

#[test]
fn the_session_follows_the_edits() {
    let expected = "\
line 1 has a float addrspace(1)*
the kernel requires SPIR-V 1.0, Addresses, Kernel
line 2 has a double addrspace(1)*
the kernel requires SPIR-V 1.4, Addresses, Kernel, Float64
target: the triple asks for SPIR-V 1.4, but the highest version allowed is 1.2
";
    assert_eq!(session().unwrap().split_once('\n').unwrap().1, expected);
}
