//! Damaged texts and stray offsets.

use pointee_ide::{Cancellable, Change, Encoding, Host, Position, Snapshot};

use crate::fixture::{MODULE, snapshot};

fn every_answer(snapshot: &Snapshot, offset: usize) -> Cancellable<String> {
    let range = offset.saturating_sub(80)..offset + 80;
    let of_file = (snapshot.diagnostics()?, snapshot.symbols()?, snapshot.folds()?, snapshot.kernels()?);
    let of_name = (snapshot.definition(offset)?, snapshot.references(offset)?, snapshot.rename(offset, "new")?);
    let of_place = (snapshot.hover(offset)?, snapshot.completions(offset)?, snapshot.function_at(offset)?);
    let of_range = (snapshot.tokens(range.clone())?, snapshot.type_hints(range)?);
    Ok(format!("{of_file:?}\n{of_name:?}\n{of_place:?}\n{of_range:?}"))
}

#[test]
fn after_random_edits_the_answers_are_those_of_a_new_host() {
    let pieces = ["", "\"", "{", "}", "(", ")", "%", "@", "!", "\n", "\r", "é", "😀", "/*", ";", ":", "%1", "define "];
    let mut random = fastrand::Rng::with_seed(6);
    let mut host = Host::new("");
    for step in 0..600 {
        if step % 6 == 0 {
            host.apply([Change::whole(MODULE)]);
        }
        let at = random.usize(..MODULE.len() + 10);
        host.apply([Change::bytes(at..at + random.usize(..6), pieces[random.usize(..pieces.len())])]);
        let edited = host.snapshot();
        let offset = at.saturating_sub(random.usize(..4));
        assert_eq!(every_answer(&edited, offset), every_answer(&snapshot(edited.text()), offset), "{}", edited.text());
    }
}

#[test]
fn each_change_of_a_batch_sees_those_before_it() {
    for count in [3, 100] {
        let mut host = Host::new("; a\n; z");
        let at = |line| Position { line, column: 3 }..Position { line, column: 3 };
        host.apply((0..count).map(|line| Change::positions(at(line), Encoding::Utf16, "\n; b")));
        assert_eq!(host.snapshot().text(), format!("; a{}\n; z", "\n; b".repeat(count as usize)));
    }
}
