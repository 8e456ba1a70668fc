//! Writes a file so that no reader ever sees half of it, and no failure or kill leaves half of it behind.
//!
//! Nothing is synced to the disk. That would take longer than most builds, and a lost output can be built again.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::ownership::inherit;

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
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

fn replace(target: &Path, earlier: Option<Metadata>, bytes: &[u8]) -> io::Result<()> {
    let fill = |mut file: &File| {
        earlier.iter().try_for_each(|earlier| inherit(file, target, earlier))?;
        file.write_all(bytes)
    };
    // Not every system has files without a name. Any other error comes again, and is reported then.
    #[cfg(target_os = "linux")]
    if replace_by_unnamed(target, earlier.is_some(), fill).is_ok() {
        return Ok(());
    }
    let temporary = make_beside(target, |path| File::create_new(path))?;
    fill(temporary.as_file())?;
    temporary.persist(target)?;
    Ok(())
}

/// The file gets a name only when it is whole, so that it vanishes with a process that is killed before.
#[cfg(target_os = "linux")]
fn replace_by_unnamed(target: &Path, exists: bool, fill: impl Fn(&File) -> io::Result<()>) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let file = File::from(open(target.with_file_name("."), flags, Mode::from_raw_mode(0o666))?);
    fill(&file)?;
    let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |path: &Path| Ok(linkat(CWD, &descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
    if !exists {
        return link(target);
    }
    // A link cannot take a name that is in use.
    Ok(make_beside(target, link)?.persist(target)?)
}

/// A file in the target's folder that is removed when it is dropped.
///
/// `tempfile` only picks the name: it would create a private file, and put its random name into the error.
fn make_beside<T>(target: &Path, create: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".pointee-").make_in(target.parent().unwrap_or(target), create)
}
