//! What code needs, whatever the target: from the grammar's demands to one capability each.

use pointee_select::Refusal;
use pointee_target::Facility;
use spirv::Capability;
use spirv::grammar::{self, Availability, Demand, OperandKind};

/// The capabilities that every module declares.
pub(crate) const BASE_CAPABILITIES: [Capability; 2] = [Capability::Addresses, Capability::Kernel];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Capability(Capability),
    /// A version or an extension. The target decides which.
    Availability(Availability),
    /// The module declares nothing for it.
    Facility(Facility),
}

/// A need, and the first thing that has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cause<P> {
    pub(crate) need: Need,
    pub(crate) place: P,
    /// How a message calls that thing, such as `OpAtomicIAdd`.
    pub(crate) subject: String,
}

/// Distinct needs in the order in which they were met. `P` is a kind of place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Needs<P>(pub(crate) Vec<Cause<P>>);

impl<P> Default for Needs<P> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// Gives the place and the subject of a need. It runs only for a need that is new.
pub(crate) type Describe<'a, P> = &'a dyn Fn() -> (P, String);

impl<P> Needs<P> {
    pub(crate) fn add(&mut self, need: Need, describe: Describe<'_, P>) {
        if self.0.iter().all(|cause| cause.need != need) {
            let (place, subject) = describe();
            self.0.push(Cause { need, place, subject });
        }
    }

    pub(crate) fn add_capability(&mut self, capability: Capability, describe: Describe<'_, P>) {
        self.add(Need::Capability(capability), describe);
    }

    pub(crate) fn add_demand(&mut self, demand: Demand, describe: Describe<'_, P>) -> Result<(), Refusal> {
        if !is_met_by_base(demand.capabilities) {
            // Of several, the first that is core is the one that the OpenCL environment names.
            let usable = demand.capabilities.iter().copied().filter(|&capability| !grammar::is_for_shaders(capability));
            let Some(capability) = usable.min_by_key(|&other| grammar::availability(other).version.is_none()) else {
                let message = format!("only shaders can have {}", describe().1);
                return Err(Refusal::unsupported(message, "an OpenCL kernel must do without it"));
            };
            self.add_capability(capability, describe);
        }
        if !demand.availability.is_universal() {
            self.add(Need::Availability(demand.availability), describe);
        }
        Ok(())
    }

    /// Adds what the enumerants in an operand demand.
    pub(crate) fn add_operand(&mut self, kind: OperandKind, word: u32, place: &dyn Fn() -> P) -> Result<(), Refusal> {
        let enumerants = kind.enumerants(word).ok_or_else(|| {
            Refusal::unsupported(
                format!("SPIR-V has no {kind:?} {word}"),
                "see the SPIR-V specification for its values",
            )
        })?;
        enumerants.iter().try_for_each(|enumerant| {
            self.add_demand(enumerant.demand(), &|| (place(), format!("the {kind:?} `{}`", enumerant.name())))
        })
    }
}

/// Whether a choice of capabilities is empty or has one that every module declares.
pub(crate) fn is_met_by_base(choice: &[Capability]) -> bool {
    choice.is_empty() || BASE_CAPABILITIES.iter().any(|base| choice.contains(base))
}
