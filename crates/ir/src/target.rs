//! The settings of a build, as a query.

pub use pointee_target::{Environment, Extensions, Target, Version};

use crate::{Db, Module};

/// The settings of the build, with the version that the module's triple names.
pub fn target(db: &dyn Db) -> &Target {
    with_triple(db)
}

#[salsa::tracked]
fn with_triple(db: &dyn Db) -> Target {
    let mut settings = Module::get(db).target(db).clone();
    let architecture = crate::triple(db).and_then(|triple| triple.as_str().split('-').next());
    let in_triple = architecture.and_then(|name| name.rsplit_once('v')?.1.parse().ok());
    settings.exact_version = in_triple.or(settings.exact_version);
    settings
}
