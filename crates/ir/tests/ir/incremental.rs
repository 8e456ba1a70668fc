//! Which queries an edit runs again.

use pointee_ir::{Db, Item, Symbol, definition, header, items};

use crate::support::Database;

const F: &str = "define i32 @f(i32 %0) #0 !kind !0 {\n  %2 = call i32 @g(i32 %0)\n  ret i32 %2\n}\n";
const G: &str = "; A comment.\ndefine i32 @g(i32 %x) {\n  ret i32 %x\n}\n";
const H: &str = "; Another.\ndefine void @h() !kind !1 {\n  ret void\n}\n!1 = !{}\n";
const REST: &str = "attributes #0 = { noinline }\n!0 = !{!\"a\"}\n";

/// Stands for a pass.
#[salsa::tracked(returns(copy))]
fn later_work(db: &dyn Db, item: Item) -> bool {
    definition(db, item).is_some() && header(db, Symbol::new("g")).is_some()
}

/// How many items an edit parses, and how many reach later work.
fn reruns(parts: &[&str]) -> (usize, usize) {
    let build = |db: &Database| {
        assert_eq!(db.errors(), [""; 0]);
        assert!(items(db).iter().all(|&item| later_work(db, item)));
    };
    let mut db = Database::new(&[F, G, REST].concat());
    build(&db);
    db.set(&parts.concat());
    build(&db);
    (db.runs("read_item"), db.runs("later_work"))
}

#[test]
fn comments_and_renumbering_stop_at_the_parser() {
    assert_eq!(reruns(&["; Above.\n", F, "\n\n", G, REST]), (0, 0));
    assert_eq!(reruns(&[&F.replace("  ret", "  ; Inside.\n\n  ret"), G, REST]), (1, 0));
    let renumbered = [F, G, REST].concat().replace("#0", "#7").replace("!0", "!9000").replace("%2", "%5");
    assert_eq!(reruns(&[&renumbered]), (1, 0));
}

#[test]
fn adding_or_moving_a_function_parses_no_other() {
    assert_eq!(reruns(&[F, H, G, REST]), (1, 1));
    assert_eq!(reruns(&[REST, G, F]), (0, 0));
    assert_eq!(reruns(&[G, REST]), (0, 0));
    assert_eq!(reruns(&[&F.replace("@f", "@renamed"), G, REST]), (1, 1));
}

#[test]
fn a_change_reaches_only_what_depends_on_it() {
    assert_eq!(reruns(&[F, &G.replace("ret i32 %x", "ret i32 1"), REST]), (1, 1));
    assert_eq!(reruns(&[F, G, &REST.replace("\"a\"", "\"b\"")]), (1, 1));
    assert_eq!(reruns(&[F, G, &REST.replace("noinline", "convergent")]), (1, 1));
}

#[test]
fn inputs_are_reused() {
    let mut db = Database::new("");
    let mut items = std::collections::HashSet::new();
    for round in 0..100 {
        db.set(&format!("declare void @f{round}()"));
        items.insert(db.item(&format!("f{round}")));
    }
    assert_eq!(items.len(), 1);
}
