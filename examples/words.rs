//! Sums the numbers that some words spell. `docs/address-spaces.md` takes it from `rustc` to a device.
#![no_std]

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

static WORDS: [&str; 4] = ["12", "-345", "many", "6"];

#[unsafe(no_mangle)]
pub extern "C" fn test(choices: &[u32; 4], sums: &mut [i32; 4]) {
    let mut total = 0;
    for (sum, &choice) in sums.iter_mut().zip(choices) {
        let word = WORDS[choice as usize % WORDS.len()];
        total += word.parse().unwrap_or(word.len() as i32);
        *sum = total;
    }
}
