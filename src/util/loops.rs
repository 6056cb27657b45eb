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

/// Repeats `$body` for each value, so that `$index` is a constant in it whatever the optimiser decides.
macro_rules! unrolled {
    ($index:ident in $($value:literal)+ => $body:block) => { $({ let $index: usize = $value; $body })+ };
}

pub(crate) use {table, unrolled};
