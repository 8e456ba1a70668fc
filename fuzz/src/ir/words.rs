//! Tables of LLVM's words: those that can stand for each other, and those that can follow another.

use std::collections::HashMap;
use std::sync::LazyLock;

use fastrand::Rng;

const NUMBERS: &str = "0 0 0 1 1 1 2 2 3 4 4 5 7 8 12 16 31 32 64 255 -1 -1 -2 -8 65536 2147483647 -2147483648 \
    4294967295 4294967296 9223372036854775807 -9223372036854775808";

/// Each family's words can stand for each other. `_` stands for no word.
const FAMILIES: &[&str] = &[
    "add sub mul udiv sdiv urem srem shl lshr ashr and or xor",
    "fadd fsub fmul fdiv frem",
    "zext sext trunc bitcast fptoui fptosi uitofp sitofp fpext fptrunc ptrtoint ptrtoaddr inttoptr addrspacecast",
    "eq ne ugt uge ult ule sgt sge slt sle",
    "oeq ogt oge olt ole one ord ueq une uno true false",
    "xchg nand max min umax umin fmax fmin fmaximum fminimum uinc_wrap udec_wrap usub_cond usub_sat",
    "unordered monotonic acquire release acq_rel seq_cst",
    "undef poison null zeroinitializer",
    "spir_func spir_kernel fastcc _",
    "internal private external extern_weak linkonce linkonce_odr weak weak_odr common appending available_externally _",
    "global constant",
    "byval sret byref elementtype",
    "noundef nocapture noalias readonly writeonly readnone signext zeroext inreg returned nonnull immarg _",
    "nounwind noinline alwaysinline optnone convergent noreturn strictfp _",
    "nsw nuw inbounds nusw exact disjoint volatile _",
    "fast nnan ninf nsz arcp contract afn reassoc _",
    r#""spir-unknown-unknown" "spir64-unknown-unknown" "spirv32-unknown-unknown" "spirv64-unknown-unknown"
        "spirv64v1.0-unknown-unknown" "spirv64v1.5-unknown-unknown""#,
    "!reqd_work_group_size !work_group_size_hint !vec_type_hint !intel_reqd_sub_group_size !spirv.Decorations
        !spirv.ParameterDecorations !kernel_arg_type !kernel_arg_base_type !kernel_arg_type_qual !kernel_arg_name",
    "DW_TAG_pointer_type DW_TAG_reference_type DW_TAG_typedef DW_TAG_const_type DW_TAG_member DW_TAG_inheritance
        DW_TAG_ptr_to_member_type DW_TAG_atomic_type DW_TAG_variable DW_TAG_friend",
    "DW_TAG_structure_type DW_TAG_class_type DW_TAG_union_type DW_TAG_array_type DW_TAG_enumeration_type",
    "DW_OP_deref DW_OP_plus DW_OP_plus_uconst DW_OP_constu DW_OP_stack_value DW_OP_LLVM_fragment DW_OP_LLVM_arg",
    "#dbg_value #dbg_declare",
];

/// Words, and templates of what can follow any of them. `snippets.txt` explains the templates.
const SEQUELS: &[(&str, &str)] = &[
    ("add sub mul shl trunc", "`nsw|nuw|nuw nsw`"),
    ("fadd fsub fmul fdiv frem fneg fcmp call", "`fast|nnan|ninf nsz|contract|reassoc|afn`"),
    ("load store atomicrmw cmpxchg", "volatile"),
    ("getelementptr", "`inbounds|nuw|nusw`"),
    ("define declare", "`internal|weak|linkonce_odr|available_externally|extern_weak|hidden|spir_kernel|zeroext`"),
    ("ptr", "`addrspace(1)|addrspace(2)|addrspace(3)|addrspace(4)|byval($T)|sret($T)|align 8|dereferenceable($#)`"),
    ("noundef nocapture noalias", "`byval($T)|sret($T)|byref($T)|signext|zeroext|readonly|readnone|align 4`"),
];

static FAMILY_OF: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| by_word(FAMILIES.iter().map(|&it| (it, it))));
static SEQUEL_OF: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| by_word(SEQUELS.iter().copied()));

fn by_word<'a>(rows: impl Iterator<Item = (&'a str, &'a str)>) -> HashMap<&'a str, &'a str> {
    rows.flat_map(|(words, value)| words.split_whitespace().map(move |word| (word, value))).collect()
}

/// One of the words of a list.
pub(super) fn pick(rng: &mut Rng, words: &'static str) -> &'static str {
    rng.choice(words.split_whitespace().collect::<Vec<_>>()).unwrap_or_default()
}

pub(super) fn number(rng: &mut Rng) -> &'static str {
    pick(rng, NUMBERS)
}

/// The words that can stand for this one.
pub(super) fn family(word: &str) -> Option<&'static str> {
    FAMILY_OF.get(word).copied()
}

/// A template of what can follow the word.
pub(super) fn sequel(word: &str) -> Option<&'static str> {
    SEQUEL_OF.get(word).copied()
}
