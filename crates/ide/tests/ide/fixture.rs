//! Texts with a cursor, and a module that has a name of every kind.

use std::ops::Range;

use pointee_ide::{Host, Snapshot};

pub const MODULE: &str = r#"target triple = "spirv64-unknown-unknown"

%pair = type { i32, float }
$helper = comdat any
@table = addrspace(1) global %pair zeroinitializer ; état

define linkonce_odr spir_func float @helper(ptr addrspace(1) %p) #0 comdat {
  %field = getelementptr %pair, ptr addrspace(1) %p, i32 0, i32 1
  %value = load float, ptr addrspace(1) %field
  ret float %value
}

define spir_kernel void @main(ptr addrspace(1) %out) #0 !reqd_work_group_size !0 {
entry:
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  br label %body
body:
  %value = call spir_func float @helper(ptr addrspace(1) @table)
  %slot = getelementptr float, ptr addrspace(1) %out, i64 %id
  store float %value, ptr addrspace(1) %slot
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
attributes #0 = { nounwind }
!sizes = !{!0}
!0 = !{i32 1, i32 1, i32 1}
"#;

pub fn snapshot(text: &str) -> Snapshot {
    Host::new(text).snapshot()
}

/// The offset of the `|` in the one place of the text that `context` describes.
#[track_caller]
pub fn cursor(text: &str, context: &str) -> usize {
    let plain = context.replace('|', "");
    assert_eq!(text.matches(&plain).count(), 1, "{plain}");
    text.find(&plain).unwrap() + context.find('|').unwrap()
}

/// A range as its line, from 1, and its text.
pub fn show(text: &str, range: &Range<usize>) -> String {
    format!("{}:{}", text[..range.start].matches('\n').count() + 1, &text[range.clone()])
}
