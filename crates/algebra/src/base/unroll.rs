//! Loops whose index is a constant.

/// Repeats `$body` for each constant `$i` below `$count`, which is at most 9. A loop would be
/// unrolled too, but only after it has been inlined everywhere, at many times the compile time.
macro_rules! unroll {
    ($i:ident < $count:expr => $body:expr) => {
        unroll!(@ $i, $count, $body, 0 1 2 3 4 5 6 7 8)
    };
    (@ $i:ident, $count:expr, $body:expr, $($value:literal)+) => {
        $(if const { $value < $count } {
            const $i: usize = $value;
            $body;
        })+
    };
}
