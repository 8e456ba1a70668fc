//! Has clang turn the inputs that are OpenCL source into IR.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use pointee_clang::{CLANG, Compiled, Job, Language};
use pointee_compiler::Target;
use pointee_threads::Crew;

use crate::failure::{Failure, failure, io_failure};
use crate::input::Input;
use crate::options::{ClangOptions, SharedOptions};

pub(super) fn source_of(input: &Input) -> Option<(&Path, Language)> {
    input.path().and_then(|path| Some((path, Language::of(path)?)))
}

/// What clang makes of each source, in their order.
pub(super) fn compile(
    sources: &[(&Path, Language)],
    options: &SharedOptions,
    target: &Target,
) -> Result<Vec<Compiled>, Failure> {
    let ClangOptions { clang, clang_flag, clang_timeout } = &options.clang;
    let of_clang =
        |it: pointee_clang::Failure| failure(&CLANG, it.message(), it.help("`--clang`", "`--clang-timeout`"));
    for (path, _) in sources {
        let is_file = |it: fs::Metadata| if it.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { Ok(()) };
        fs::metadata(path).and_then(is_file).map_err(|error| io_failure("read", &path.to_string_lossy(), &error))?;
    }
    let program = &clang.clone().map_or_else(|| pointee_clang::find(None), Ok).map_err(of_clang)?;
    let mut flags: Vec<OsString> = pointee_compiler::clang_flags(target).into_iter().map(Into::into).collect();
    flags.extend(
        options.level.as_ref().map(|level| format!("-O{level}").into()).into_iter().chain(clang_flag.iter().cloned()),
    );
    let time_limit = Duration::from_secs(clang_timeout.get());

    let compile = |at: usize| {
        let (path, language) = sources[at];
        Job { program, path, text: None, language, flags: &flags, describes_variables: true, time_limit }.run(None)
    };
    let outcomes = Crew::new(options.jobs()).map(sources.len(), sources.len(), compile);
    outcomes.into_iter().collect::<Result<_, _>>().map_err(of_clang)
}
