//! Outputs are whole or absent, whatever they are and whatever goes wrong.

use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, chown, symlink};

use pointee_tests::{compile, pointee};

use crate::sandbox::{KERNEL, Sandbox};

#[test]
fn a_reader_of_the_earlier_output_keeps_it_and_nothing_is_left_over() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "earlier");
    assert_eq!(sandbox.shell("exec 3< out; $pointee build kernel.ll -o out && cat <&3").text(), "earlier");
    assert_eq!(sandbox.read("out"), compile(KERNEL).binary());
    assert_eq!(sandbox.files(), ["broken.ll", "kernel.ll", "out"]);
}

#[test]
fn a_failed_build_leaves_the_earlier_output() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "earlier");
    sandbox.pointee("build broken.ll -o out").ends_with(1, "broken.ll:2");
    assert_eq!(sandbox.read("out"), b"earlier");
}

#[test]
fn a_failed_write_leaves_the_earlier_output_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "earlier");
    sandbox.write("many.ll", crate::compiler::many_kernels(20));
    // A limit on the size of files fails a write half-way, as a full disk does.
    sandbox.shell("trap '' XFSZ; ulimit -f 1; $pointee build many.ll -o out").ends_with(1, "cannot write out: ");
    assert_eq!(sandbox.read("out"), b"earlier");
    assert_eq!(sandbox.files(), ["broken.ll", "kernel.ll", "many.ll", "out"]);
}

#[test]
fn a_kill_during_the_write_leaves_the_earlier_output_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("out", "earlier");
    sandbox.write("many.ll", crate::compiler::many_kernels(20));
    for output in ["out", "new"] {
        // The system kills a process whose write goes past the limit, so the signal comes half-way.
        let ran = sandbox.shell(&format!("ulimit -c 0 -f 1; $pointee build many.ll -o {output}; kill -l $?"));
        assert_eq!(ran.text(), "XFSZ\n");
    }
    assert_eq!(sandbox.read("out"), b"earlier");
    assert_eq!(sandbox.files(), ["broken.ll", "kernel.ll", "many.ll", "out"]);
}

#[test]
fn a_read_only_folder_is_an_error_and_keeps_the_earlier_output() {
    let sandbox = Sandbox::new();
    sandbox.write("kernel.spv", "earlier");
    // Root may write anywhere, unless it gives that up.
    let ran = sandbox.shell(
        "[ $EUID = 0 ] && as='setpriv --bounding-set=-dac_override --inh-caps=-dac_override'
         chmod a-w .; $as $pointee build kernel.ll; code=$?; chmod u+w .; exit $code",
    );
    ran.ends_with(1, "error[io]: cannot write kernel.spv: Permission denied");
    assert_eq!(sandbox.read("kernel.spv"), b"earlier");
}

#[test]
fn a_full_standard_output_fails_every_command_that_prints() {
    let sandbox = Sandbox::new();
    for line in
        ["build kernel.ll -o -", "types kernel.ll", "why kernel.ll x", "requirements kernel.ll", "completions zsh"]
    {
        sandbox.shell(&format!("$pointee {line} > /dev/full")).ends_with(1, "No space left on device");
    }
    assert_eq!(sandbox.shell("$pointee check kernel.ll --format json > /dev/full").code, Some(1));
    sandbox.write("request", pointee_lsp_client::frame(r#"{"id":1,"method":"initialize"}"#));
    sandbox.shell("$pointee lsp < request > /dev/full").ends_with(1, "cannot talk to the client");
}

#[test]
fn a_place_that_takes_no_file_is_an_error() {
    let sandbox = Sandbox::new();
    symlink("loop", sandbox.path("loop")).unwrap();
    for output in ["absent/out", ".", "kernel.ll/out", "/sys/out", "/dev/full", "loop"] {
        let ran = sandbox.pointee(&format!("build kernel.ll -o {output}"));
        ran.ends_with(1, &format!("error[io]: cannot write {output}: "));
        assert!(!ran.stderr.contains(".pointee-"), "{}", ran.stderr);
    }
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let sandbox = Sandbox::new();
    for (arguments, code) in [("build kernel.ll -o -", 1), ("check broken.ll", 1), ("check kernel.ll", 0)] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = pointee();
        command.args(arguments.split(' ')).current_dir(sandbox.path(""));
        let status = command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(status.code(), Some(code), "{arguments}");
    }
}

#[test]
fn devices_and_pipes_are_written_and_not_replaced() {
    let sandbox = Sandbox::new();
    let binary = compile(KERNEL).binary();
    sandbox.pointee("build kernel.ll -o /dev/null").done();
    assert!(fs::metadata("/dev/null").unwrap().file_type().is_char_device());
    assert_eq!(sandbox.pointee("build kernel.ll -o /dev/stdout").done(), binary);
    assert_eq!(sandbox.shell("$pointee build kernel.ll -o >(cat)").done(), binary);
    assert_eq!(sandbox.shell("mkfifo fifo; timeout 60 cat fifo & $pointee build kernel.ll -o fifo").done(), binary);
    sandbox.shell("(echo first; $pointee build kernel.ll -o /dev/stdout) > both").done();
    assert_eq!(sandbox.read("both"), [b"first\n", &binary[..]].concat());
}

#[test]
fn a_link_stays_and_its_target_is_written() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("folder")).unwrap();
    symlink("../target", sandbox.path("folder/link")).unwrap();
    sandbox.pointee("build kernel.ll -o folder/link --emit asm").done();
    sandbox.pointee("build kernel.ll -o folder/link").done();
    assert!(sandbox.path("folder/link").is_symlink());
    assert_eq!(sandbox.read("target"), compile(KERNEL).binary());
}

#[test]
fn permissions_come_from_the_earlier_file_or_the_umask() {
    let sandbox = Sandbox::new();
    let mode = || fs::metadata(sandbox.path("kernel.spv")).unwrap().permissions().mode() & 0o777;
    sandbox.shell("umask 027; $pointee build kernel.ll").done();
    assert_eq!(mode(), 0o640);
    fs::set_permissions(sandbox.path("kernel.spv"), Permissions::from_mode(0o604)).unwrap();
    sandbox.pointee("build kernel.ll").done();
    assert_eq!(mode(), 0o604);
}

#[test]
fn the_input_is_never_overwritten() {
    let sandbox = Sandbox::new();
    symlink("kernel.ll", sandbox.path("link")).unwrap();
    sandbox.write("misnamed.spv", KERNEL);
    for arguments in ["build kernel.ll -o ./kernel.ll", "build kernel.ll -o link", "build misnamed.spv"] {
        sandbox.pointee(arguments).ends_with(2, "would overwrite the input");
    }
    assert_eq!(sandbox.read("kernel.ll"), KERNEL.as_bytes());
}

#[test]
fn neither_a_redirected_input_nor_a_device_file_is_overwritten() {
    let sandbox = Sandbox::new();
    let device =
        r#"{"devices": [{"online": [{"CL_DEVICE_VERSION": "OpenCL 3.0", "CL_DEVICE_IL_VERSION": "SPIR-V_1.2"}]}]}"#;
    sandbox.write("kernel.spv", device);
    for line in [
        "build - -o kernel.ll < kernel.ll",
        "build - -o /dev/stdin < kernel.ll",
        "build kernel.ll --emit asm >> kernel.ll",
        "llc -o kernel.ll < kernel.ll",
        "llvm-spirv - -o kernel.ll < kernel.ll",
        "build kernel.ll --device kernel.spv -o ./kernel.spv",
        "build kernel.ll --device kernel.spv",
        "watch kernel.ll --device kernel.spv",
    ] {
        sandbox.shell(&format!("timeout 60 $pointee {line}")).ends_with(2, "would overwrite the input");
    }
    assert_eq!([sandbox.read("kernel.ll"), sandbox.read("kernel.spv")], [KERNEL.as_bytes(), device.as_bytes()]);
    sandbox.shell("$pointee build - -o other.spv < kernel.ll && $pointee build - < /dev/null > /dev/null").done();
}

/// Only root can give the earlier file to someone else. For another user it checks the mode.
#[test]
fn a_replaced_file_keeps_its_owner_and_group() {
    let sandbox = Sandbox::new();
    let path = sandbox.path("kernel.spv");
    let state = || fs::metadata(&path).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    sandbox.write("kernel.spv", "earlier");
    let is_root = state().0 == 0;
    if is_root {
        chown(&path, Some(1234), Some(5678)).unwrap();
    }
    fs::set_permissions(&path, Permissions::from_mode(if is_root { 0o6750 } else { 0o750 })).unwrap();
    let earlier = state();
    sandbox.pointee("build kernel.ll").done();
    assert_eq!((state(), sandbox.read("kernel.spv")), (earlier, compile(KERNEL).binary()));
}

#[test]
fn no_binary_goes_to_a_terminal() {
    let ran = Sandbox::new().shell("script -qec '$pointee build kernel.ll -o -' /dev/null >&2");
    ran.ends_with(2, "a binary would go to the terminal");
}

#[test]
fn json_that_cannot_be_written_is_an_error_on_standard_error() {
    for command in ["check", "types", "requirements", "build -o out"] {
        let line = format!("$pointee {command} kernel.ll --format json > /dev/full");
        Sandbox::new().shell(&line).ends_with(1, "cannot write to standard output");
    }
}
