//! Copies a file's owner, permissions and extended attributes to the file that replaces it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, fchown};

use xattr::FileExt;

/// Fails where something cannot be kept.
pub fn copy(old: &File, new: &File) -> io::Result<()> {
    let (wanted, given) = (old.metadata()?, new.metadata()?);
    if wanted.uid() != given.uid() {
        fchown(new, Some(wanted.uid()), None).map_err(|_| io::Error::other("it belongs to another user"))?;
    }
    if wanted.gid() != given.gid() {
        fchown(new, None, Some(wanted.gid()))
            .map_err(|_| io::Error::other("it belongs to a group that you are not in"))?;
    }
    copy_attributes(old, new)
        .map_err(|_| io::Error::other("its access list or extended attributes cannot be kept"))?;
    new.set_permissions(wanted.permissions())
}

/// Linux keeps an access list as an extended attribute.
fn copy_attributes(old: &File, new: &File) -> io::Result<()> {
    let (wanted, given) = (attributes(old)?, attributes(new)?);
    // A new file inherits its folder's default access list.
    for name in given.keys().filter(|name| !wanted.contains_key(*name)) {
        if name.as_encoded_bytes().starts_with(b"system.") {
            new.remove_xattr(name)?;
        }
    }
    let mut changed = wanted.iter().filter(|(name, value)| given.get(*name) != Some(value));
    changed.try_for_each(|(name, value)| new.set_xattr(name, value))
}

fn attributes(file: &File) -> io::Result<BTreeMap<OsString, Vec<u8>>> {
    let names = match file.list_xattr() {
        Err(error)
            if error.kind() == ErrorKind::Unsupported || error.raw_os_error() == Some(libc::ENOTSUP) =>
        {
            return Ok(BTreeMap::new());
        }
        names => names?,
    };
    names.map(|name| Ok((name.clone(), file.get_xattr(name)?.unwrap_or_default()))).collect()
}
