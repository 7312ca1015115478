//! Gives a new file all that the one it replaces has beside its content.

use std::fs::File;
use std::io;
use std::os::unix::fs::{MetadataExt, fchown};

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
    #[cfg(any(target_os = "linux", target_os = "android", target_vendor = "apple"))]
    attributes::copy(old, new)
        .map_err(|_| io::Error::other("its access list or extended attributes cannot be kept"))?;
    new.set_permissions(wanted.permissions())
}

/// Linux keeps an access list as one of these.
#[cfg(any(target_os = "linux", target_os = "android", target_vendor = "apple"))]
mod attributes {
    use std::collections::BTreeMap;
    use std::fs::File;

    use rustix::fs::{
        XattrFlags, fgetxattr, fgetxattr_query, flistxattr, flistxattr_query, fremovexattr, fsetxattr,
    };
    use rustix::io::{Errno, Result};

    pub fn copy(old: &File, new: &File) -> Result<()> {
        let (wanted, given) = (all(old)?, all(new)?);
        // A new file inherits its folder's default access list.
        for name in given.keys().filter(|name| name.starts_with(b"system.") && !wanted.contains_key(*name)) {
            fremovexattr(new, &name[..])?;
        }
        for (name, value) in wanted.iter().filter(|(name, value)| given.get(*name) != Some(value)) {
            fsetxattr(new, &name[..], value, XattrFlags::empty())?;
        }
        Ok(())
    }

    fn all(file: &File) -> Result<BTreeMap<Vec<u8>, Vec<u8>>> {
        let mut names = match flistxattr_query(file) {
            Err(Errno::NOTSUP | Errno::NOSYS) => return Ok(BTreeMap::new()),
            length => vec![0; length?],
        };
        flistxattr(file, &mut names[..])?;
        let with_value = |name: &[u8]| {
            let mut value = vec![0; fgetxattr_query(file, name)?];
            fgetxattr(file, name, &mut value[..])?;
            Ok((name.to_owned(), value))
        };
        names.split(|&byte| byte == 0).filter(|name| !name.is_empty()).map(with_value).collect()
    }
}
