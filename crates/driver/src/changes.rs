//! Waits until a file has changed, and its writer is done.
//!
//! The folder is watched and not the file, because a save by renaming puts a new file in its place.

use std::path::{self, Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io};

use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// The silence after which a save of several steps counts as done.
const QUIET: Duration = Duration::from_millis(15);
/// The same while a writer has the file open, or it is gone. Half a module would be an error, and would empty the caches.
const PATIENCE: Duration = Duration::from_secs(2);
/// How often to look at the file itself, for a change without an event, as when its folder was made anew.
const TICK: Duration = Duration::from_millis(500);

pub(crate) struct Changes {
    path: PathBuf,
    /// The path in its real folder, and where it leads if it is a link. Events name these.
    aliases: Vec<PathBuf>,
    stamp: Option<(SystemTime, u64)>,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
}

impl Changes {
    /// The file need not exist yet, but its folder must.
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(sender).map_err(io::Error::other)?;
        let mut changes = Self { path: path::absolute(path)?, aliases: Vec::new(), stamp: None, watcher, events };
        changes.watch()?;
        Ok(changes)
    }

    pub(crate) fn wait(&mut self) {
        let mut step = loop {
            match self.next_step(TICK) {
                Some(step) => break Some(step),
                None if self.stamp != stamp(&self.path) => break Some(Step::Other),
                None => {}
            }
        };
        let mut is_open = false;
        while let Some(last) = step {
            is_open = last == Step::Writing || is_open && last != Step::Closed;
            step = self.next_step(if is_open || !self.path.exists() { PATIENCE } else { QUIET });
        }
        // A folder that is gone is watched again when a tick finds the file.
        _ = self.watch();
    }

    fn watch(&mut self) -> io::Result<()> {
        self.stamp = stamp(&self.path);
        let (folder, name) = self.path.parent().zip(self.path.file_name()).ok_or(io::ErrorKind::IsADirectory)?;
        self.aliases = [folder.canonicalize()?.join(name)].into_iter().chain(self.path.canonicalize()).collect();
        self.aliases.dedup();
        let mut folders = self.aliases.iter().filter_map(|alias| alias.parent());
        folders.try_for_each(|folder| self.watcher.watch(folder, RecursiveMode::NonRecursive).map_err(io::Error::other))
    }

    /// What happens next to the file, within a time that events of other files do not prolong.
    fn next_step(&self, timeout: Duration) -> Option<Step> {
        let deadline = Instant::now() + timeout;
        let events =
            std::iter::from_fn(|| self.events.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok());
        let mut ours = events.flatten().filter(|event| event.paths.iter().any(|path| self.aliases.contains(path)));
        ours.find_map(|event| Step::of(event.kind))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Writing,
    Closed,
    Other,
}

impl Step {
    /// Only Linux tells when a writer closes a file, so elsewhere a write is not waited out.
    fn of(kind: EventKind) -> Option<Self> {
        match kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => Some(Self::Closed),
            EventKind::Access(_) => None,
            EventKind::Create(CreateKind::File) | EventKind::Modify(ModifyKind::Data(_))
                if cfg!(target_os = "linux") =>
            {
                Some(Self::Writing)
            }
            _ => Some(Self::Other),
        }
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
