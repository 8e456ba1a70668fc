//! What the tests of bitcode, stand-ins and front ends share.

use std::os::unix::fs::symlink;
use std::path::PathBuf;

use pointee_tests::device::{Launch, Setup};
use pointee_tests::{pointee, repository, stdout_of, tool};

use crate::sandbox::Sandbox;

pub fn input(name: &str) -> PathBuf {
    repository().join("tests/tests/suite/inputs").join(name)
}

pub fn bitcode(text: &str) -> Vec<u8> {
    stdout_of(&mut tool("llvm-as-22"), text.as_bytes()).unwrap()
}

/// A symbolic link to `pointee` in the sandbox.
pub fn link(sandbox: &Sandbox, name: &str) -> PathBuf {
    symlink(pointee().get_program(), sandbox.path(name)).unwrap();
    sandbox.path(name)
}

/// The assembly of a module that must be valid.
#[track_caller]
pub fn valid(binary: &[u8]) -> String {
    stdout_of(tool("spirv-val").arg("-"), binary).unwrap();
    String::from_utf8(stdout_of(tool("spirv-dis").arg("-"), binary).unwrap()).unwrap()
}

pub fn assemble(assembly: &[u8]) -> Vec<u8> {
    stdout_of(tool("spirv-as").args(["-", "-o", "-"]), assembly).unwrap()
}

/// Runs a module that was made from one of the inputs that sum squares.
#[track_caller]
pub fn sums_squares(binary: Vec<u8>) {
    valid(&binary);
    let bytes = |values: [i32; 4]| values.map(i32::to_le_bytes).concat();
    let output = Launch { binary, input: bytes([3, -4, 12, 84]), output_length: 16, setup: Setup::default() }.run();
    assert_eq!(output.unwrap(), bytes([9, 25, 169, 7225]));
}
