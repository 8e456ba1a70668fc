//! What the output may use: the user's settings, OpenCL's environments and devices, and one record for each of the
//! [`extensions`]. Nothing here knows LLVM IR.
//!
//! ```
//! use pointee_target::{Target, extensions, named_environment};
//!
//! let mut target = Target::default();
//! assert!(target.allows(&extensions::INTEL_SUBGROUPS));
//! target.environments.push(named_environment("opencl3.0")?);
//! assert!(!target.allows(&extensions::INTEL_SUBGROUPS));
//! # Ok::<(), String>(())
//! ```

mod device;
pub mod extensions;
mod opencl;
mod settings;

pub use device::device_environment;
pub use extensions::Extension;
pub use opencl::{Environment, advice, named_environment};
pub use settings::{Extensions, Target};
pub use spirv::Version;
