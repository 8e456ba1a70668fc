//! Writes a result so that no reader ever sees half of it.

use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, USAGE, failure, io_failure};
use crate::input::Input;

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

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
                write_file(path, bytes).map_err(|error| io_failure("write", &path.to_string_lossy(), &error))
            }
        }
    }
}

fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let earlier = match fs::metadata(path) {
        Ok(metadata) => Some(metadata),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    match (earlier, follow_links(path)) {
        (None, Some(target)) => replace(&target, None, bytes),
        (Some(earlier), Some(target)) if earlier.is_file() => replace(&target, Some(earlier), bytes),
        // Devices, pipes and open descriptors cannot be replaced.
        _ => File::create(path)?.write_all(bytes),
    }
}

/// Where a chain of links ends, also if nothing is there yet; `None` if it leads to a descriptor that a process has open.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return None;
        }
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    Some(path)
}

/// Writes a file beside the target and renames it, which is atomic. After an error that file is removed.
fn replace(target: &Path, earlier: Option<Metadata>, bytes: &[u8]) -> io::Result<()> {
    let folder = target.parent().unwrap_or(target);
    // `tempfile` would create a private file, and put its random name into the error.
    let create = |path: &Path| File::create_new(path);
    let mut temporary = tempfile::Builder::new().prefix(".pointee-").make_in(folder, create)?;
    if let Some(earlier) = earlier {
        temporary.as_file().set_permissions(earlier.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.persist(target)?;
    Ok(())
}
