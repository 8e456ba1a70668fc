//! Holds a module of pointee's against pointee's validator, which must accept it and miss none of its declarations.

use std::ops::Range;

use pointee_validate::{Rules, validate};
use spirv::grammar::implied;
use spirv::{Capability, Op};

use crate::Result;

const HEADER_WORDS: usize = 5;

/// Fails if the validator rejects the module, or still accepts it without one of its extensions or capabilities.
pub fn check(words: &[u32]) -> Result {
    let faults = |parts: &[&[u32]]| {
        validate(&parts.concat().into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>(), Rules::All)
    };
    if let Some(fault) = faults(&[words]).first() {
        return Err(format!("pointee validate failed: {}: {fault}", fault.code.name));
    }
    for (range, name) in deletable_declarations(words) {
        if faults(&[&words[..range.start], &words[range.end..]]).is_empty() {
            return Err(format!("the module is still valid without {name}"));
        }
    }
    Ok(())
}

/// The words and the name of each `OpExtension`, and of each `OpCapability` that no other implies.
fn deletable_declarations(words: &[u32]) -> Vec<(Range<usize>, String)> {
    let (mut declarations, mut implied_by_others) = (Vec::new(), Vec::new());
    let mut start = HEADER_WORDS;
    while let Some(op @ (Op::Capability | Op::Extension)) = Op::from_u32(words[start] & 0xFFFF) {
        let range = start..start + (words[start] >> 16) as usize;
        let operands = &words[start + 1..range.end];
        let name = if let Some(capability) = Capability::from_u32(operands[0]).filter(|_| op == Op::Capability) {
            implied_by_others.extend(implied(capability).iter().map(|other| format!("{other:?}")));
            format!("{capability:?}")
        } else {
            operands.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).map(char::from).collect()
        };
        start = range.end;
        declarations.push((range, name));
    }
    declarations.retain(|(_, name)| !implied_by_others.contains(name));
    declarations
}
