//! Puts new instructions and globals into a text, from the templates of `snippets.txt`.

use std::collections::HashMap;
use std::ops::Range;

use fastrand::Rng;

use super::text::Text;
use super::{types, words};

const SNIPPETS: &str = include_str!("snippets.txt");
/// Where SPIR-V has its decorations, execution modes and other enumerants.
const ENUMERANTS: [Range<u32>; 6] = [0..4, 0..8, 0..50, 0..50, 4420..4480, 5000..6470];

/// Inserts a snippet before an instruction, one of whose operands is its subject.
pub(super) fn insert(rng: &mut Rng, text: &Text<'_>) -> Option<String> {
    let is_in_body = |at: usize| text.source[text.line_at(at)].starts_with(' ');
    let operands: Vec<_> = text.operands().into_iter().filter(|(_, value)| is_in_body(value.start)).collect();
    let (ty, value) = rng.choice(operands)?;
    let fits =
        |line: &&str| !line.is_empty() && !line.starts_with('#') && (ty.starts_with("ptr") || !line.contains("$P"));
    let template = rng.choice(SNIPPETS.lines().filter(fits).collect::<Vec<_>>())?;

    let tag = rng.u16(1000..);
    let mut filler = Filler::new(rng, text, (ty, &text.source[value.clone()]));
    let snippet = filler.fill(template);
    let with_names =
        |snippet: String, sigil: &&str| snippet.replace(&format!("{}.", &sigil[..1]), &format!("{sigil}{tag}"));
    let snippet = ["%v", "@v", "!"].iter().fold(filler.loads + &snippet, with_names);
    let (mut instructions, mut globals) = (String::new(), String::new());
    for part in snippet.split(" ; ") {
        let is_global = ["@", "!", "define", "declare"].iter().any(|start| part.starts_with(start));
        match part.strip_prefix('%').filter(|_| part.ends_with(':')) {
            Some(label) => instructions += &format!("{label}\n"),
            None if is_global => globals += &format!("\n{part}\n"),
            None => instructions += &format!("  {part}\n"),
        }
    }

    let (start, end) = (text.line_at(value.start).start, text.source.len());
    let operand = if template.contains("%.new") { format!("%v{tag}new") } else { text.source[value.clone()].into() };
    Some(text.edit([(start..start, instructions), (value, operand), (end..end, globals)]))
}

/// A template that has no subject, with its choices made.
pub(super) fn expand(rng: &mut Rng, text: &Text<'_>, template: &str) -> String {
    Filler::new(rng, text, ("i32", "0")).fill(template)
}

struct Filler<'a> {
    rng: &'a mut Rng,
    text: &'a Text<'a>,
    /// The type and the value.
    subject: (&'a str, &'a str),
    /// The lanes of each type that may be a vector, or `None` if these are scalars.
    lanes: Option<String>,
    types: HashMap<char, String>,
    /// Instructions that must come before the snippet, to give it values that are not constant.
    loads: String,
}

impl<'a> Filler<'a> {
    fn new(rng: &'a mut Rng, text: &'a Text<'a>, subject: (&'a str, &'a str)) -> Self {
        let lanes = rng.bool().then(|| types::lanes(rng));
        Self { rng, text, subject, lanes, types: HashMap::new(), loads: String::new() }
    }

    fn fill(&mut self, template: &str) -> String {
        let choose = |(index, part): (usize, &'_ str)| {
            let choices: Vec<&str> = if index % 2 == 0 { vec![part] } else { part.split('|').collect() };
            choices[self.rng.usize(..choices.len())].to_owned()
        };
        let chosen: String = template.split('`').enumerate().map(choose).collect();
        let (mut filled, mut characters) = (String::new(), chosen.chars());
        while let Some(character) = characters.next() {
            match characters.clone().next().filter(|_| character == '$') {
                Some(letter) => {
                    filled += &self.placeholder(letter);
                    characters.next();
                }
                None => filled.push(character),
            }
        }
        filled
    }

    fn placeholder(&mut self, letter: char) -> String {
        match letter {
            '#' => words::number(self.rng).into(),
            '?' => {
                let range = ENUMERANTS[self.rng.usize(..ENUMERANTS.len())].clone();
                self.rng.u32(range).to_string()
            }
            's' | 'p' => self.subject.1.into(),
            'c' => {
                let ty = self.ty('T');
                types::constant(self.rng, self.text, &ty)
            }
            'a'..='z' => self.value(letter.to_ascii_uppercase()),
            _ => self.ty(letter),
        }
    }

    fn ty(&mut self, letter: char) -> String {
        if let Some(ty) = self.types.get(&letter) {
            return ty.clone();
        }
        let scalar = match letter {
            'S' | 'P' => return self.subject.0.into(),
            'T' | 'U' => types::any(self.rng),
            'E' => types::scalar(self.rng),
            'V' => format!("<{} x {}>", types::lanes(self.rng), self.ty('E')),
            'I' | 'J' | 'N' => types::integer(self.rng),
            'F' | 'G' => types::float(self.rng),
            'Q' | 'R' => types::pointer(self.rng),
            'B' => "i1".into(),
            _ => panic!("`${letter}` is not a placeholder"),
        };
        let lanes = self.lanes.as_ref().filter(|_| "IJFGRB".contains(letter));
        let ty = lanes.map_or(scalar.clone(), |lanes| format!("<{lanes} x {scalar}>"));
        self.types.insert(letter, ty.clone());
        ty
    }

    /// A constant, or a value that is loaded through the subject or from a new variable.
    fn value(&mut self, letter: char) -> String {
        let ty = self.ty(letter);
        if self.rng.u8(..3) == 0 {
            return types::constant(self.rng, self.text, &ty);
        }
        let name = format!("%.v{}", self.loads.len());
        self.loads += &match self.subject {
            (pointer, subject) if pointer.starts_with("ptr") => format!("{name} = load {ty}, {pointer} {subject} ; "),
            _ => format!("{name}.at = alloca {ty} ; {name} = load {ty}, ptr {name}.at ; "),
        };
        name
    }
}
