//! What a device must have to run a kernel.

use std::fmt;
use std::ops::Range;

use pointee_ir::{Db, Item};

use crate::{Cancellable, Snapshot};

/// What a consumer of some SPIR-V must have. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// Such as `1.2`.
    pub version: String,
    /// `Addresses` and `Kernel`, and then those that no other implies.
    pub capabilities: Vec<String>,
    /// Such as `SPV_KHR_linkonce_odr`.
    pub extensions: Vec<String>,
}

impl Requirements {
    pub(crate) fn of(found: pointee_requirements::Requirements) -> Self {
        Self {
            version: found.version.what.to_string(),
            capabilities: found.capabilities.iter().map(|capability| format!("{:?}", capability.what)).collect(),
            extensions: found.extensions.iter().map(|extension| extension.what.to_owned()).collect(),
        }
    }
}

impl fmt::Display for Requirements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SPIR-V {}", self.version)?;
        self.capabilities.iter().chain(&self.extensions).try_for_each(|name| write!(f, ", {name}"))
    }
}

/// An entry point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernel {
    /// Its name in its definition, with the `@`.
    pub name_range: Range<usize>,
    /// What it requires together with all that it uses; `None` if some of that has an error.
    pub requirements: Option<Requirements>,
}

impl Snapshot {
    /// The kernels that the module defines, in the order of the text.
    pub fn kernels(&self) -> Cancellable<Vec<Kernel>> {
        self.answer(|| {
            let kernel = |entity| {
                let item = self.item_of(entity)?;
                pointee_ir::header(self.db(), item.name(self.db())).filter(|it| it.is_kernel && it.is_defined)?;
                let requirements = kernel_requirements(self.planned_db(), item).clone();
                Some(Kernel { name_range: self.name_token(entity)?.range(), requirements })
            };
            if self.is_foreign() { Vec::new() } else { self.entities().filter_map(kernel).collect() }
        })
    }
}

#[salsa::tracked]
fn kernel_requirements(db: &dyn Db, kernel: Item) -> Option<Requirements> {
    pointee_requirements::of_kernel(db, kernel).map(Requirements::of)
}
