//! Loops that the language lacks.

/// `core::array::from_fn` for constants.
macro_rules! table {
    (|$index:ident| $value:expr; $fill:expr, $length:expr) => {{
        let mut table = [$fill; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}

/// `table!` for a function of a byte that is linear over XOR. It is evaluated only eight times, since the compiler
/// interprets constants slowly.
macro_rules! linear_table {
    (|$byte:ident| $value:expr) => {{
        let mut table = [0; 256];
        let mut $byte: u8 = 1;
        while $byte != 0 {
            let (value, top, mut below) = ($value, $byte as usize, 0);
            while below < top {
                table[top | below] = table[below] ^ value;
                below += 1;
            }
            $byte <<= 1;
        }
        table
    }};
}

/// Repeats `$body` for each value, so that `$index` is a constant in it whatever the optimiser decides.
macro_rules! unrolled {
    ($index:ident in $($value:literal)+ => $body:block) => { $({ let $index: usize = $value; $body })+ };
}

pub(crate) use {linear_table, table, unrolled};
