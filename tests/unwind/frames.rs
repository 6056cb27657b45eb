//! The function macros on their own, and faulty twins that show that the check can fail.

use super::checker::Checker;

std::arch::global_asm!(include_str!(concat!(env!("OUT_DIR"), "/tests/unwind/asm/frames.S")), options(att_syntax));

type Function = unsafe extern "sysv64" fn(returns_early: u64);

/// The name and address of a function in `asm/frames.S`.
macro_rules! function {
    ($name:literal) => {{
        unsafe extern "sysv64" {
            #[link_name = concat!(env!("WIDECIPHER_SYMBOL_PREFIX"), "test_", $name)]
            fn function(returns_early: u64);
        }
        ($name, function as Function)
    }};
}

fn check(function: Function, returns_early: bool) -> Result<(), String> {
    let mut checker = Checker::default();
    // SAFETY: these functions touch only their own frames, and return with the caller's registers.
    let result = checker.check(&mut || unsafe { function(returns_early.into()) });
    assert_eq!(checker.calls, 1);
    result
}

#[test]
fn every_shape_of_frame_unwinds_on_the_way_to_each_return() {
    for (name, function) in [
        function!("leaf"),
        function!("saves"),
        function!("small"),
        function!("probed"),
        function!("only_probed"),
        function!("aligned"),
        function!("aligned_probed"),
        function!("stub"),
    ] {
        for returns_early in [true, false] {
            assert_eq!(check(function, returns_early), Ok(()), "{name}, returning early: {returns_early}");
        }
    }
}

#[test]
fn faulty_functions_are_found() {
    #[unsafe(naked)]
    unsafe extern "sysv64" fn undescribed(_: u64) {
        std::arch::naked_asm!("endbr64", "ret")
    }

    for ((name, function), fault) in [
        (function!("unrecorded_push"), "loses the caller"),
        (function!("unrecorded_register"), "loses a register"),
        (("undescribed", undescribed), "no unwind data"),
    ] {
        let result = check(function, false);
        assert!(result.as_ref().is_err_and(|message| message.contains(fault)), "{name}: {result:?}");
    }
}
