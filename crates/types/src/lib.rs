//! Types with pointees for pointee: members, recursion, storage classes and evidence.

mod storage;

pub use storage::storage_class;
