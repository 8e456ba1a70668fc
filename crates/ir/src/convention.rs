//! LLVM's calling conventions, by their keywords and numbers.

/// What a calling convention means for a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// It only chooses registers, which is the driver's work.
    Ordinary,
    /// `spir_kernel`
    Kernel,
    /// Something other than code of the module calls the function, such as another GPU's host, or the number is unknown.
    Foreign,
}

#[rustfmt::skip]
const ORDINARY: &[(&str, u32)] = &[
    ("spir_func", 75), ("ccc", 0), ("fastcc", 8), ("coldcc", 9), ("ghccc", 10), ("webkit_jscc", 12), ("anyregcc", 13),
    ("preserve_mostcc", 14), ("preserve_allcc", 15), ("swiftcc", 16), ("cxx_fast_tlscc", 17), ("tailcc", 18),
    ("cfguard_checkcc", 19), ("swifttailcc", 20), ("preserve_nonecc", 21), ("x86_stdcallcc", 64),
    ("x86_fastcallcc", 65), ("arm_apcscc", 66), ("arm_aapcscc", 67), ("arm_aapcs_vfpcc", 68), ("x86_thiscallcc", 70),
    ("ptx_device", 72), ("intel_ocl_bicc", 77), ("x86_64_sysvcc", 78), ("win64cc", 79), ("x86_vectorcallcc", 80),
    ("hhvmcc", 81), ("hhvm_ccc", 82), ("x86_regcallcc", 92), ("aarch64_vector_pcs", 97),
    ("aarch64_sve_vector_pcs", 98), ("amdgpu_gfx", 100), ("aarch64_sme_preservemost_from_x0", 102),
    ("aarch64_sme_preservemost_from_x2", 103), ("m68k_rtdcc", 106), ("graalcc", 107), ("riscv_vector_cc", 110),
    ("aarch64_sme_preservemost_from_x1", 111), ("riscv_vls_cc", 112), ("cheriot_librarycallcc", 127),
];

#[rustfmt::skip]
const FOREIGN: &[(&str, u32)] = &[
    ("msp430_intrcc", 69), ("ptx_kernel", 71), ("x86_intrcc", 83), ("avr_intrcc", 84), ("avr_signalcc", 85),
    ("amdgpu_vs", 87), ("amdgpu_gs", 88), ("amdgpu_ps", 89), ("amdgpu_cs", 90), ("amdgpu_kernel", 91),
    ("amdgpu_hs", 93), ("amdgpu_ls", 95), ("amdgpu_es", 96), ("m68k_intrcc", 101), ("amdgpu_cs_chain", 104),
    ("amdgpu_cs_chain_preserve", 105), ("amdgpu_gfx_whole_wave", 124), ("cheriot_compartmentcallcc", 125),
    ("cheriot_compartmentcalleecc", 126),
];

impl Convention {
    pub fn from_keyword(word: &str) -> Option<Self> {
        Self::find(|(keyword, _)| keyword == word)
    }

    pub fn from_number(number: u32) -> Self {
        Self::find(|(_, other)| other == number).unwrap_or(Self::Foreign)
    }

    fn find(is_wanted: impl Fn((&str, u32)) -> bool) -> Option<Self> {
        let kinds = [(Self::Kernel, &[("spir_kernel", 76)][..]), (Self::Ordinary, ORDINARY), (Self::Foreign, FOREIGN)];
        kinds.into_iter().find(|(_, rows)| rows.iter().any(|&row| is_wanted(row))).map(|(kind, _)| kind)
    }
}
