//! Changes LLVM's text by tokens, types and lines. Changed bytes would seldom get past the parser.

mod snippets;
mod text;
mod types;
mod words;

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use pointee_ir::{Token, TokenKind};

use crate::{count_of_changes, flags, write_input};
use text::Text;

/// A changed text, or `None` if the text has nothing to change in this way.
type Change = fn(&mut Rng, &Text<'_>) -> Option<String>;

/// Each change, as often as it should be chosen.
const CHANGES: &[(usize, Change)] = &[
    (10, snippets::insert),
    (5, swap_word),
    (5, swap_type),
    (3, swap_operand),
    (4, swap_token),
    (2, garble_token),
    (2, add_word),
    (3, swap_element),
    (3, remove_lines),
    (1, remove_function),
    (1, move_line),
    (1, set_flags),
];

/// A mutator for `fuzz_mutator!`.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    let mut text = String::from_utf8_lossy(&data[..size]).into_owned();
    let changes: Vec<Change> = CHANGES.iter().flat_map(|&(weight, change)| [change].repeat(weight)).collect();
    for _ in 0..count_of_changes(&mut rng) {
        let old = Text::new(&text);
        let attempt = |_| rng.choice(&changes)?(&mut rng, &old).filter(|new| new.len() <= max_size);
        let Some(new) = (0..8).find_map(attempt) else { return fuzzer_mutate(data, size, max_size) };
        text = new;
    }
    write_input(&mut data[..max_size], text.as_bytes())
}

/// A crossover for `fuzz_crossover!`: the first input takes a callee, a string or a line from the second.
pub fn cross(first: &[u8], second: &[u8], out: &mut [u8], seed: u32) -> usize {
    let [first, second] = [first, second].map(String::from_utf8_lossy);
    let crossed = borrow_from(&mut Rng::with_seed(seed.into()), &Text::new(&first), &Text::new(&second));
    // After a length of 0, libFuzzer tries another mutation.
    crossed.filter(|text| text.len() <= out.len()).map_or(0, |text| write_input(out, text.as_bytes()))
}

fn borrow_from(rng: &mut Rng, text: &Text<'_>, donor: &Text<'_>) -> Option<String> {
    if rng.u8(..4) == 0 {
        let (at, line) = (text.any_line(rng)?.start, donor.any_line(rng)?);
        return Some(text.insert(at, &donor.source[line]));
    }
    let is_callee = |text: &Text<'_>, token: Token| text.source[text.line_at(token.start as usize)].contains(" call ");
    let kind = rng.choice([TokenKind::Global, TokenKind::Global, TokenKind::Global, TokenKind::String])?;
    let is_wanted = |text, token: Token| token.kind == kind && (kind == TokenKind::String || is_callee(text, token));
    let [old, new] = [text, donor].map(|text| text.any_token(rng, |token| is_wanted(text, token)));
    Some(text.replace_all(text.occurrences(old?), donor.spelling(new?)))
}

fn swap_word(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let token = text.any_token(rng, |token| words::family(text.spelling(token)).is_some())?;
    let new = words::pick(rng, words::family(text.spelling(token))?).trim_start_matches('_');
    let scope = text.any_scope(rng, token.range());
    Some(text.replace_all(text.occurrences(token).filter(|range| scope.contains(&range.start)), new))
}

/// Changes a type, and with it the constants that have it.
fn swap_type(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let typed = text.types();
    let chosen = rng.choice(&typed)?.ty.clone();
    let old = &text.source[chosen.clone()];
    let (new, scope) = (types::similar(rng, old), text.any_scope(rng, chosen));
    let is_changed = |it: &&text::Typed| scope.contains(&it.ty.start) && text.source[it.ty.clone()] == *old;
    let edits = typed.iter().filter(is_changed).filter_map(|it| match &it.value {
        Some(value) if !text.source[value.clone()].starts_with(['%', '@']) && !types::are_alike(old, &new) => {
            let is_index = text.source[text.line_at(value.start)].contains("getelementptr");
            (!is_index).then(|| (it.ty.start..value.end, format!("{new} {}", types::constant(rng, text, &new))))
        }
        _ => Some((it.ty.clone(), new.clone())),
    });
    Some(text.edit(edits))
}

/// Replaces an operand with a constant, or with another operand of its type.
fn swap_operand(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let operands = text.operands();
    let (ty, value) = rng.choice(&operands)?;
    let peers: Vec<_> = operands.iter().filter(|(other, _)| other == ty).collect();
    let new =
        if rng.bool() { types::constant(rng, text, ty) } else { text.source[rng.choice(peers)?.1.clone()].into() };
    Some(text.replace(value.clone(), &new))
}

fn swap_token(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let is_operand = |kind| matches!(kind, TokenKind::Local | TokenKind::Global | TokenKind::Node | TokenKind::Int);
    let old = text.any_token(rng, |token| is_operand(token.kind))?;
    let new = text.spelling(text.any_token(rng, |token| token.kind == old.kind)?);
    let special = match old.kind {
        TokenKind::Int => words::number(rng),
        TokenKind::Node => rng.choice(["null", "!{}", new, new])?,
        _ => new,
    };
    Some(text.replace(old.range(), rng.choice([new, special])?))
}

/// Lets libFuzzer change the bytes of one token, wherever it occurs. This is how words of the dictionary come in.
fn garble_token(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let is_free = |kind| matches!(kind, TokenKind::Global | TokenKind::String | TokenKind::Int | TokenKind::Float);
    let token = text.any_token(rng, |token| is_free(token.kind))?;
    let mut bytes = text.spelling(token).as_bytes().to_vec();
    let (size, max_size) = (bytes.len(), bytes.len() + 32);
    bytes.resize(max_size, 0);
    let size = fuzzer_mutate(&mut bytes, size, max_size);
    Some(text.replace_all(text.occurrences(token), str::from_utf8(&bytes[..size]).ok()?))
}

/// Puts a flag or an attribute where the grammar has room for it.
fn add_word(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let token = text.any_token(rng, |token| words::sequel(text.spelling(token)).is_some())?;
    let sequel = snippets::expand(rng, text, words::sequel(text.spelling(token))?);
    Some(text.insert(token.end as usize, &format!(" {sequel}")))
}

/// Removes an argument, a member, an attachment or a field of a metadata node, or adds one that is like another.
fn swap_element(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let element = text.any_element(rng)?;
    Some(match rng.u8(..4) {
        0 => text.insert(element.start, &text.source[element.clone()]),
        1 => text.insert(element.start, &text.source[text.any_element(rng)?]),
        _ => text.replace(element, ""),
    })
}

fn remove_lines(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let first = text.any_line(rng)?;
    let end = (0..rng.usize(..4).min(rng.usize(..4))).fold(first.end, |end, _| text.line_at(end).end);
    Some(text.replace(first.start..end, ""))
}

fn remove_function(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let start = text.any_token(rng, |token| text.spelling(token) == "define")?.start as usize;
    Some(text.replace(text.function_at(start)?, ""))
}

fn move_line(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let (line, at) = (text.any_line(rng)?, text.any_line(rng)?.start);
    let mut edits = [(at..at, &text.source[line.clone()]), (line, "")];
    edits.sort_by_key(|(range, _)| range.start);
    Some(text.edit(edits))
}

fn set_flags(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let count = rng.usize(..4);
    let chosen = rng.choose_multiple(flags::CHOICES.iter().copied(), count).join(" ");
    let rest: String = text.source.split_inclusive('\n').filter(|line| !line.starts_with(flags::COMMENT)).collect();
    Some(format!("{} {chosen}\n{rest}", flags::COMMENT))
}
