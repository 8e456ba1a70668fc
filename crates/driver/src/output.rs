//! Where a result goes: a file or standard output.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use crate::failure::{Failure, USAGE, failure, io_failure};
use crate::input::Input;
use crate::whole_file;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    Standard,
    File(PathBuf),
}

impl From<std::ffi::OsString> for Destination {
    /// `/dev/stdout` is the stream itself: to open it anew would lose its offset, and to replace its file would cut it off.
    fn from(argument: std::ffi::OsString) -> Self {
        let is_standard = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| argument == *name);
        if is_standard { Self::Standard } else { Self::File(argument.into()) }
    }
}

impl Destination {
    /// The input's path with another extension. Standard input goes to standard output.
    pub(crate) fn beside(input: &Input, extension: &str) -> Self {
        input.path().map_or(Self::Standard, |path| Self::File(path.with_extension(extension)))
    }

    pub(crate) fn check_spares(&self, input: &Input) -> Result<(), Failure> {
        if let (Self::File(output), Some(input)) = (self, input.path())
            && output.is_file()
            && input.is_file()
            && same_file::is_same_file(output, input).unwrap_or(false)
        {
            let message = format!("the output {} would overwrite the input", output.display());
            return Err(failure(&USAGE, message, "name another file with `-o`"));
        }
        Ok(())
    }

    pub(crate) fn check_takes_binary(&self) -> Result<(), Failure> {
        if *self == Self::Standard && io::stdout().is_terminal() {
            let help = "name a file with `-o`, or ask for text with `--emit asm`";
            return Err(failure(&USAGE, "a binary would go to the terminal", help));
        }
        Ok(())
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        match self {
            Self::Standard => {
                let mut stdout = io::stdout().lock();
                let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
                written.map_err(|error| io_failure("write", "to standard output", &error))
            }
            Self::File(path) => {
                whole_file::write(path, bytes).map_err(|error| io_failure("write", &path.to_string_lossy(), &error))
            }
        }
    }
}
