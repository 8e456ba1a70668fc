//! What a module must declare to use an instruction or enumerant.

use super::Row;
use crate::{Capability, Version};

/// Where an instruction or enumerant exists: in every version from one on, and in any that has one of some extensions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Availability {
    /// `None` if no version has it without an extension.
    pub version: Option<Version>,
    pub extensions: Vec<&'static str>,
}

impl Availability {
    pub fn since(version: Version) -> Self {
        Self { version: Some(version), extensions: Vec::new() }
    }

    pub fn by_extension(name: &'static str) -> Self {
        Self { version: None, extensions: vec![name] }
    }

    pub fn is_universal(&self) -> bool {
        self.version == Some(Version(0))
    }
}

/// What a module must have to use an instruction or enumerant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demand {
    /// One of these, if there are any.
    pub capabilities: &'static [Capability],
    pub availability: Availability,
}

impl Row {
    pub fn demand(&self) -> Demand {
        let availability = Availability { version: self.version, extensions: self.extensions().collect() };
        Demand { capabilities: self.capabilities(), availability }
    }
}

/// Where a capability can be declared: nowhere, if the grammar lacks it.
pub fn availability(capability: Capability) -> Availability {
    capability.row().map_or(Availability { version: None, extensions: Vec::new() }, |row| row.demand().availability)
}

/// The capabilities that declaring this one also declares, directly or not.
pub fn implied(capability: Capability) -> Vec<Capability> {
    let directly = |capability: Capability| capability.row().map_or(&[][..], Row::capabilities);
    let mut all = directly(capability).to_vec();
    let mut next = 0;
    while let Some(&capability) = all.get(next) {
        all.extend(directly(capability));
        next += 1;
    }
    all
}

/// Capabilities that only a shader can use, though the grammar does not make them imply `Shader`.
const FOR_SHADERS: [Capability; 11] = [
    Capability::Shader,
    Capability::VulkanMemoryModel,
    Capability::TileImageColorReadAccessEXT,
    Capability::TileImageDepthReadAccessEXT,
    Capability::TileImageStencilReadAccessEXT,
    Capability::SampleMaskPostDepthCoverage,
    Capability::TextureSampleWeightedQCOM,
    Capability::TextureBlockMatchQCOM,
    Capability::TextureBlockMatch2QCOM,
    Capability::QuadControlKHR,
    Capability::BindlessTextureNV,
];

/// Whether only a shader module can declare a capability.
pub fn is_for_shaders(capability: Capability) -> bool {
    FOR_SHADERS.contains(&capability) || implied(capability).contains(&Capability::Shader)
}
