//! What a launch has besides its two buffers.

use opencl3::memory::{CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY};
use serde::{Deserialize, Serialize};

/// The default is one work item, and no further argument.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub global_size: Vec<usize>,
    /// Empty leaves the choice to the driver.
    pub local_size: Vec<usize>,
    pub global_offset: Vec<usize>,
    /// For the parameters after `in` and `out`.
    pub arguments: Vec<Argument>,
    /// Further modules, which the driver links with the kernel's.
    pub libraries: Vec<Vec<u8>>,
}

/// Its enumerations are OpenCL's constants.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Argument {
    Local { bytes: usize },
    Sampler { is_normalized: bool, addressing: u32, filter: u32 },
    Image(Image),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Image {
    pub kind: u32,
    /// 1 for each dimension that it lacks. The layers of an array are its last dimension.
    pub region: [usize; 3],
    pub order: u32,
    pub channel: u32,
    /// As many bytes as the image has.
    pub pixels: Vec<u8>,
}

impl Image {
    pub(super) fn layers(&self) -> usize {
        match self.kind {
            CL_MEM_OBJECT_IMAGE1D_ARRAY => self.region[1],
            CL_MEM_OBJECT_IMAGE2D_ARRAY => self.region[2],
            _ => 0,
        }
    }
}
