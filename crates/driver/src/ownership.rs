//! Gives a file that replaces another the same owner and the same rights, and never more.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// `earlier` describes the file at `path`.
#[cfg(unix)]
pub(crate) fn inherit(file: &File, path: &Path, earlier: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    // Only root may give a file away, and others only to one of their groups.
    _ = fchown(file, Some(earlier.uid()), Some(earlier.gid())).or_else(|_| fchown(file, None, Some(earlier.gid())));
    copy_access_list(file, path)?;
    let new = file.metadata()?;
    let mode = inherited_mode(earlier.mode(), new.uid() == earlier.uid(), new.gid() == earlier.gid());
    file.set_permissions(PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
pub(crate) fn inherit(file: &File, _: &Path, earlier: &Metadata) -> io::Result<()> {
    file.set_permissions(earlier.permissions())
}

/// What was granted to one owner or group does not pass to another.
#[cfg(unix)]
fn inherited_mode(mode: u32, keeps_owner: bool, keeps_group: bool) -> u32 {
    const SET_USER_ID: u32 = 0o4000;
    const SET_GROUP_ID: u32 = 0o2000;
    let mode = if keeps_owner { mode } else { mode & !SET_USER_ID };
    let of_the_group_alone = mode & 0o070 & !(mode << 3);
    if keeps_group { mode } else { mode & !(SET_GROUP_ID | of_the_group_alone) }
}

/// With an access list, the group's bits of the mode are a ceiling for its entries. Without it they would be a grant.
#[cfg(target_os = "linux")]
fn copy_access_list(file: &File, path: &Path) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};

    const NAME: &str = "system.posix_acl_access";
    let Ok(length) = getxattr(path, NAME, &mut [0; 0][..]) else {
        // The new file may have got one from its folder.
        _ = fremovexattr(file, NAME);
        return Ok(());
    };
    let mut list = vec![0; length];
    let length = getxattr(path, NAME, &mut list[..])?;
    Ok(fsetxattr(file, NAME, &list[..length], XattrFlags::empty())?)
}

#[cfg(all(unix, not(target_os = "linux")))]
fn copy_access_list(_: &File, _: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_new_owner_or_group_gets_no_rights_of_the_earlier_one() {
        let modes = [(true, true), (false, true), (true, false)].map(|kept| inherited_mode(0o6774, kept.0, kept.1));
        assert_eq!(modes, [0o6774, 0o2774, 0o4744]);
    }
}
