//! Random types, and random constants of a type. A type is its spelling.

use fastrand::Rng;

use super::text::{Text, end_of_element};
use super::words::{number, pick};

const INTEGERS: &str = "i1 i1 i8 i8 i16 i32 i32 i32 i64 i64 i2 i7 i24 i33 i48 i65 i128 i200";
const FLOATS: &str = "half float float float double double bfloat";
const SPACES: &str = "0 0 0 1 1 1 1 1 2 2 3 3 4 4 4 5 7 9";
const LANES: &str = "1 2 2 3 3 4 4 5 8 16 17";
const LENGTHS: &str = "0 1 2 3 4 9";
const REALS: &str = "0.0 -0.0 1.0 -2.5 0x7FF0000000000000 0x7FF8000000000000";
const HANDLES: &str = r#""spirv.Event" "spirv.Sampler" "spirv.Queue" "spirv.DeviceEvent" "spirv.Pipe",0
    "spirv.Image",void,1,0,0,0,0,0,0 "spirv.Image",void,2,0,0,0,0,0,1 "spirv.Image",void,5,0,0,0,0,0,2
    "spirv.Image",void,1,1,1,1,0,0,0 "spirv.SampledImage",void,1,0,0,0,0,0,0"#;
/// Constants of longer vectors and arrays are not spelled out.
const MAX_ELEMENTS: usize = 17;

pub(super) fn integer(rng: &mut Rng) -> String {
    pick(rng, INTEGERS).into()
}

pub(super) fn float(rng: &mut Rng) -> String {
    pick(rng, FLOATS).into()
}

pub(super) fn pointer(rng: &mut Rng) -> String {
    pointer_into(pick(rng, SPACES))
}

fn pointer_into(space: &str) -> String {
    if space == "0" { "ptr".into() } else { format!("ptr addrspace({space})") }
}

pub(super) fn scalar(rng: &mut Rng) -> String {
    [integer, integer, float, pointer][rng.usize(..4)](rng)
}

pub(super) fn lanes(rng: &mut Rng) -> String {
    pick(rng, LANES).into()
}

/// It has less than one member on average, so the recursion soon ends.
pub(super) fn any(rng: &mut Rng) -> String {
    match rng.u8(..20) {
        0..=9 => scalar(rng),
        10..=12 => format!("<{} x {}>", lanes(rng), scalar(rng)),
        13..=15 => format!("[{} x {}]", pick(rng, LENGTHS), any(rng)),
        16 => format!("target({})", pick(rng, HANDLES)),
        choice => {
            let members = (0..rng.usize(..4)).map(|_| any(rng)).collect::<Vec<_>>().join(", ");
            if choice == 17 { format!("<{{ {members} }}>") } else { format!("{{ {members} }}") }
        }
    }
}

/// Mostly a type that the same instructions take.
pub(super) fn similar(rng: &mut Rng, ty: &str) -> String {
    let is_float = FLOATS.split(' ').any(|float| float == ty);
    match (rng.u8(..8), repeated(ty)) {
        (0, _) => any(rng),
        (1, None) => format!("<{} x {ty}>", lanes(rng)),
        (1, Some((_, element))) => element.into(),
        (_, Some((_, element))) => format!("{}{} x {element}{}", &ty[..1], lanes(rng), &ty[ty.len() - 1..]),
        _ if is_float => float(rng),
        _ if ty.starts_with('i') => integer(rng),
        _ if ty.starts_with("ptr") => pointer(rng),
        _ if ty.starts_with("target") => format!("target({})", pick(rng, HANDLES)),
        _ => any(rng),
    }
}

/// Whether the constants of one type are mostly constants of the other.
pub(super) fn are_alike(old: &str, new: &str) -> bool {
    ["i", "ptr"].iter().any(|start| old.starts_with(start) && new.starts_with(start))
}

/// The length and the element of a vector or array.
fn repeated(ty: &str) -> Option<(usize, &str)> {
    let (length, element) = ty.strip_prefix(['<', '['])?.strip_suffix(['>', ']'])?.split_once(" x ")?;
    Some((length.parse().ok()?, element))
}

pub(super) fn constant(rng: &mut Rng, text: &Text<'_>, ty: &str) -> String {
    let spelled = if rng.u8(..5) == 0 { None } else { spelled_constant(rng, text, ty) };
    spelled.unwrap_or_else(|| pick(rng, "zeroinitializer zeroinitializer undef poison").into())
}

fn spelled_constant(rng: &mut Rng, text: &Text<'_>, ty: &str) -> Option<String> {
    let mut list = |types: Vec<&str>| {
        types.iter().map(|ty| format!("{ty} {}", constant(rng, text, ty))).collect::<Vec<_>>().join(", ")
    };
    if let Some((length, element)) = repeated(ty) {
        let elements = (length <= MAX_ELEMENTS).then(|| list(vec![element; length]))?;
        return Some(format!("{}{elements}{}", &ty[..1], &ty[ty.len() - 1..]));
    }
    if let Some((before, rest)) = ty.split_once('{') {
        let (inside, after) = rest.rsplit_once('}')?;
        return Some(format!("{before}{{ {} }}{after}", list(members(inside))));
    }
    match ty.bytes().next()? {
        b'p' => address(rng, text, ty),
        b'i' if rng.u8(..8) == 0 => {
            let pointer = pointer(rng);
            let integer = format!("ptrtoint ({pointer} {} to {ty})", address(rng, text, &pointer)?);
            let sum = format!("{} ({ty} {integer}, {ty} {})", pick(rng, "add sub xor"), number(rng));
            rng.choice([integer, sum])
        }
        b'i' => Some(number(rng).into()),
        b't' => None,
        _ => Some(pick(rng, REALS).into()),
    }
}

/// Splits the inside of a struct at its own commas.
fn members(mut inside: &str) -> Vec<&str> {
    let mut members = Vec::new();
    while !inside.trim().is_empty() {
        let (member, rest) = inside.split_at(end_of_element(inside));
        members.push(member.trim());
        inside = rest.get(1..).unwrap_or_default();
    }
    members
}

/// A constant pointer, mostly made from one of the text's variables or functions.
fn address(rng: &mut Rng, text: &Text<'_>, ty: &str) -> Option<String> {
    if rng.u8(..8) == 0 {
        return Some(format!("inttoptr (i64 {} to {ty})", number(rng)));
    }
    let is_wanted = |line: &&str| line.starts_with('@') || (line.starts_with("define") && rng.u8(..8) == 0);
    let lines: Vec<&str> = text.source.lines().filter(is_wanted).collect();
    let line = rng.choice(lines)?;
    let name = line[line.find('@')?..].split([' ', '(']).next()?;
    let head = line.split(" global ").next()?.split(" constant ").next().filter(|_| line.starts_with('@'));
    let space = head.and_then(|head| head.split_once("addrspace(")?.1.get(..1));
    let own = pointer_into(space.unwrap_or("0"));

    let moved = format!("getelementptr ({}, {own} {name}, i64 {})", any(rng), number(rng));
    let pointer = rng.choice([name, name, &moved])?;
    Some(if own == ty { pointer.into() } else { format!("addrspacecast ({own} {pointer} to {ty})") })
}
