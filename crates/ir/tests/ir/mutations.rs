//! Random edits: nothing panics, and an edited database agrees with a new one.

use pointee_ir::{entities, items, print_source, source_map};

use crate::support::{Database, Random, TOUR};

const INSERTIONS: &[&str] =
    &["\"", "}", "{", "\n", ";", "/*", "*/", "define ", "@text = ", "é", "label ", "%at ", "!", "0", "void"];

#[test]
fn edits_agree_with_a_cold_start() {
    let (mut random, mut db, mut text) = (Random(0x5eed), Database::new(TOUR), String::new());
    for round in 0..600 {
        if round % 4 == 0 {
            text = TOUR.into();
        }
        let mut span = |text: &str, longest| {
            let start = text.floor_char_boundary(random.below(text.len() + 1));
            start..text.floor_char_boundary(start + random.below(longest))
        };
        let (replaced, copied) = (span(&text, 12), span(TOUR, 40));
        let insertion = [&TOUR[copied], "", INSERTIONS[random.below(INSERTIONS.len())]][random.below(3)];
        text.replace_range(replaced, insertion);

        db.set(&text);
        let cold = Database::new(&text);
        assert_eq!(entities(&db), entities(&cold), "{text}");
        assert_eq!(
            (db.errors(), db.print(), print_source(&db)),
            (cold.errors(), cold.print(), print_source(&cold)),
            "{text}"
        );
        for &item in items(&db) {
            assert!(
                source_map(&db, item)
                    .occurrences
                    .iter()
                    .all(|found| found.range.end <= item.source(&db).unwrap().size())
            );
        }
    }
}

#[test]
fn a_brace_far_below_closes_a_function_as_from_a_cold_start() {
    let declarations: String = (0..8).map(|at| format!("declare void @d{at}()\n")).collect();
    let open = format!("define void @f() {{\nret void\n{declarations}");
    let mut db = Database::new(&open);
    for (text, count) in [(format!("{open}}}"), 1), (open, 9)] {
        db.set(&text);
        assert_eq!(entities(&db), entities(&Database::new(&text)));
        assert_eq!(entities(&db).len(), count);
    }
}
