// How the eight working words take turns in their registers. The including file supplies `round`.

// Sixteen rounds on the words a to h, which make their schedule words if `extends`. `carried` holds b ^ c before and
// after, where `round` uses that. Clobbers `spare`, and what `round` does.
.macro sixteen_rounds_on extends, a, b, c, d, e, f, g, h, spare, carried
    .irp t, 0, 8
        round   \t+0, \extends, \a, \b, \c, \d, \e, \f, \g, \h, \spare, \carried
        round   \t+1, \extends, \h, \a, \b, \c, \d, \e, \f, \g, \carried, \spare
        round   \t+2, \extends, \g, \h, \a, \b, \c, \d, \e, \f, \spare, \carried
        round   \t+3, \extends, \f, \g, \h, \a, \b, \c, \d, \e, \carried, \spare
        round   \t+4, \extends, \e, \f, \g, \h, \a, \b, \c, \d, \spare, \carried
        round   \t+5, \extends, \d, \e, \f, \g, \h, \a, \b, \c, \carried, \spare
        round   \t+6, \extends, \c, \d, \e, \f, \g, \h, \a, \b, \spare, \carried
        round   \t+7, \extends, \b, \c, \d, \e, \f, \g, \h, \a, \carried, \spare
    .endr
.endm
