//! Times pointee: whole processes beside other compilers, or edits against a cold build.

mod device;
mod edits;
mod growth;
mod kernels;
mod linking;
mod memory;
mod places;
mod processes;
mod refreshes;
mod samples;
mod server;
mod shapes;
mod source;

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// The same as in the `pointee` program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Times `pointee build` beside `llc-22 -O0`, with peak memory.
#[derive(Parser)]
struct Options {
    /// LLVM IR modules; with `--kernels`, OpenCL C in place of the benchmark's own
    #[arg(required_unless_present_any = ["growth", "kernels", "link", "write_shape", "browse"])]
    files: Vec<PathBuf>,

    /// How often to run each compiler, or how many edits to make
    #[arg(long, default_value = "9")]
    runs: NonZeroUsize,

    /// Also time `pointee llvm-spirv` beside `llvm-spirv-19`, on the bitcode that `llvm-as-19` makes of each file
    #[arg(long)]
    llvm_spirv: bool,

    /// Time `pointee llvm-spirv -r` beside `llvm-spirv-19 -r` instead, on the SPIR-V that pointee makes of each file
    #[arg(long, conflicts_with_all = ["llvm_spirv", "no_llc", "edits", "growth", "lsp", "kernels", "link"])]
    reverse: bool,

    /// Leave out `llc-22`
    #[arg(long)]
    no_llc: bool,

    /// The program to time [default: the release build, which is made first]
    #[arg(long, value_name = "PATH")]
    pointee: Option<PathBuf>,

    /// Time, in this process, an edit of a function's body to a new binary against a cold build
    #[arg(long, conflicts_with_all = ["llvm_spirv", "no_llc", "pointee"])]
    edits: bool,

    /// Time generated modules that grow in one direction each, at a size and at ten times that
    #[arg(long, conflicts_with_all = ["files", "llvm_spirv", "no_llc", "edits"])]
    growth: bool,

    /// With `--growth`, only the shapes whose name has this text
    #[arg(long, value_name = "TEXT", requires = "growth")]
    shape: Option<String>,

    /// Only write a shape of `--growth` into a folder, where `pointee build @FOLDER/inputs` finds it
    #[arg(long, num_args = 3, value_names = ["NAME", "SIZE", "FOLDER"], exclusive = true)]
    write_shape: Vec<String>,

    /// Only open a file in a program's language server, and ask what an editor would; `--growth` times this
    #[arg(long, num_args = 2, value_names = ["PROGRAM", "FILE"], exclusive = true)]
    browse: Vec<PathBuf>,

    /// Time the language server over its pipes: opening a file, and from an edit to diagnostics, a hover, hints, tokens and lenses;
    /// for a `.cl` file, from an edit to diagnostics beside `clang-22` alone
    #[arg(long, conflicts_with_all = ["llvm_spirv", "no_llc", "edits", "growth"])]
    lsp: bool,

    /// With `--lsp`, compare the server's memory after 100 and 5,000 edits of a name and a struct instead
    #[arg(long, requires = "lsp")]
    memory: bool,

    /// With `--lsp`, type a function one character at a time instead, and compare with a fresh server
    #[arg(long, requires = "lsp", conflicts_with = "memory")]
    typing: bool,

    /// Time 10,000 files of one kernel beside `llvm-link-22`; with files, each with `--program` beside itself as a library
    #[arg(long, conflicts_with_all = ["llvm_spirv", "no_llc", "edits", "growth", "lsp", "kernels"])]
    link: bool,

    /// Time kernels on the driver that `OCL_ICD_VENDORS` names, from pointee and from `llvm-spirv-19`
    #[arg(long, conflicts_with_all = ["llvm_spirv", "no_llc", "edits", "growth", "lsp"])]
    kernels: bool,

    /// With `--kernels`, a command that makes the IR; the flag can repeat, and the peer gets the IR of the first
    #[arg(long, value_name = "COMMAND", requires = "kernels", default_value = kernels::CLANG)]
    clang: Vec<String>,

    /// Compare with this `llvm-spirv` and its flags, which pointee gets too: on files of bitcode, or with `--kernels`
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["llvm_spirv", "no_llc", "edits", "growth", "lsp", "link"])]
    translator: Option<String>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let result = if let [name, size, folder] = &options.write_shape[..] {
        growth::write_shape(name, size, folder.as_ref())
    } else if let [pointee, file] = &options.browse[..] {
        server::browse(pointee, file)
    } else if options.growth {
        growth::run(&options)
    } else if options.link {
        linking::run(&options)
    } else if options.kernels {
        kernels::run(&options)
    } else if options.lsp {
        server::run(&options)
    } else if options.edits {
        edits::run(&options)
    } else {
        processes::run(&options)
    };
    if let Err(error) = result {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
