//! What a consumer of the module must have, with places resolved to bytes of the text.

use std::ops::Range;

use pointee_ir::{Db, Place, SourcePosition};

/// The version, a capability or an extension, and the first thing that needs it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirement {
    /// Such as `1.2`, `Float64` or `SPV_KHR_bfloat16`.
    pub name: String,
    /// Bytes of the text; `None` if the module as a whole needs it.
    pub range: Option<Range<usize>>,
    /// What needs it, such as ``the type `double` ``.
    pub needed_by: String,
    /// Where the IR's `!dbg` metadata puts that in the original source.
    pub source: Option<SourcePosition>,
}

/// Exactly what the module declares, in the order of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirements {
    /// The version of SPIR-V.
    pub version: Requirement,
    /// The capabilities that no other implies.
    pub capabilities: Vec<Requirement>,
    /// The extensions.
    pub extensions: Vec<Requirement>,
}

impl Requirements {
    pub(crate) fn resolve(db: &dyn Db, found: pointee_requirements::Requirements) -> Self {
        let resolve = |name: String, place: Place, needed_by| Requirement {
            name,
            range: crate::report::range(db, &place),
            needed_by,
            source: crate::source::position(db, &place),
        };
        let (version, capabilities, extensions) = (found.version, found.capabilities, found.extensions);
        let mut all = Self {
            version: resolve(version.what.to_string(), version.place, version.subject),
            capabilities: capabilities
                .into_iter()
                .map(|it| resolve(format!("{:?}", it.what), it.place, it.subject))
                .collect(),
            extensions: extensions.into_iter().map(|it| resolve(it.what.to_owned(), it.place, it.subject)).collect(),
        };
        for list in [&mut all.capabilities, &mut all.extensions] {
            list.sort_by_key(|requirement| requirement.range.as_ref().map(|range| range.start));
        }
        all
    }

    /// The version, the capabilities and the extensions, each after the word for its kind.
    pub fn all(&self) -> impl Iterator<Item = (&'static str, &Requirement)> {
        let capabilities = self.capabilities.iter().map(|capability| ("capability", capability));
        let extensions = self.extensions.iter().map(|extension| ("extension", extension));
        [("version", &self.version)].into_iter().chain(capabilities).chain(extensions)
    }
}
