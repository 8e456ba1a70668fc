//! What the output may use.

use crate::Error;

/// The versions, extensions and capabilities that the output may use. The default allows all, and takes the lowest
/// version that suffices. Each method takes what the flag of that name takes on the command line.
///
/// ```
/// use pointee_ide::Target;
///
/// let target = Target::default().with_spirv_version("1.2")?.with_extensions("-all")?;
/// assert!(target.with_target_env("vulkan1.3").is_err());
/// # Ok::<(), pointee_ide::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Target(pub(crate) pointee_compiler::Target);

impl Target {
    /// Sets the highest version, `1.0` to `1.6`.
    pub fn with_spirv_version(mut self, version: &str) -> Result<Self, Error> {
        self.0.max_version = Some(version.parse().map_err(Error)?);
        Ok(self)
    }

    /// Allows or forbids extensions from left to right, as in `-all,+SPV_KHR_linkonce_odr`.
    pub fn with_extensions(mut self, list: &str) -> Result<Self, Error> {
        self.0.extensions.override_with(&list.parse().map_err(Error)?);
        Ok(self)
    }

    /// Turns the IR's debug metadata into line tables and `OpenCL.DebugInfo.100`, as `-g` does.
    #[must_use]
    pub fn with_debug(mut self) -> Self {
        self.0.debug = true;
        self
    }

    /// Keeps to what a version of OpenCL has, `opencl1.2` to `opencl3.0`.
    pub fn with_target_env(mut self, name: &str) -> Result<Self, Error> {
        self.0.environments.push(pointee_compiler::named_environment(name).map_err(Error)?);
        Ok(self)
    }

    /// Keeps to what a device has, given the text that `clinfo --json` prints for it.
    pub fn with_device(mut self, json: &str) -> Result<Self, Error> {
        self.0.environments.push(pointee_compiler::device_environment(json).map_err(Error)?);
        Ok(self)
    }
}
