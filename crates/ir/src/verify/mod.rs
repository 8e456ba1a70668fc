use crate::{Db, Definition, Diagnostic};
pub(crate) fn in_module(_: &dyn Db, _: &Definition, _: bool) -> Vec<Diagnostic> {
    Vec::new()
}
pub(crate) fn alias_cycles(_: &dyn Db) -> Vec<Diagnostic> {
    Vec::new()
}
pub fn verify(_: &Definition) -> Vec<Diagnostic> {
    Vec::new()
}
