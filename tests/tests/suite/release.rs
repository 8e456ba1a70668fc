//! The release archive, unpacked outside the checkout.

use std::os::unix::fs::symlink;
use std::process::Command;

use pointee_tests::{llvm_helper, repository};

use crate::sandbox::{KERNEL, Sandbox};
use crate::toolchain::{bitcode, link, valid};

#[test]
fn the_archive_works_wherever_it_is_unpacked() {
    let (built, home) = (Sandbox::new(), Sandbox::new());
    link(&built, "pointee");
    symlink(llvm_helper().get_program(), built.path("pointee-llvm")).unwrap();
    let mut script = Command::new(repository().join("scripts/release"));
    built.run(script.args(["--programs", ".", "--output"]).arg(home.path("")), &[]).done();
    drop(built);

    home.write("k.bc", bitcode(KERNEL));
    home.shell("mkdir 'a prefix' && tar -xf pointee-*.tar.gz --strip-components=1 -C 'a prefix'").done();
    let installed = |line: &str| home.shell(&format!("cd 'a prefix' && {line}"));
    for program in ["bin/pointee build", "libexec/pointee/llvm-spirv-19", "libexec/pointee/llc -filetype=obj"] {
        valid(&installed(&format!("env -i {program} ../k.bc -o -")).done());
    }
    let complete = "COMP_WORDS=(pointee bu) COMP_CWORD=1; _pointee pointee bu pointee; echo $COMPREPLY";
    assert_eq!(installed(&format!(". share/bash-completion/completions/pointee; {complete}")).text(), "build\n");
    assert!(installed("cat share/man/man1/pointee.1").text().contains(".TH pointee 1"));
    installed("ls share/{zsh/site-functions/_pointee,fish/*/pointee.fish,man/man1/pointee-build.1,doc/*/LICENSE}")
        .done();
}
