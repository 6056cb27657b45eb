// CAST-128 and CAST-256 with a load for each lookup.

.include "cast/word_sliced.inc"

word_kernel cast128_x64_table_1,  Scalar, 2, 1, saves="rbx, rbp"
word_kernel cast128_x64_table_4,  Scalar, 2, 4, saves="rbx, rbp"
word_kernel cast128_avx_table_16, Avx,    2, 4, saves="rbx"
word_kernel cast256_x64_table_1,  Scalar, 4, 1, saves="rbx, rbp"
word_kernel cast256_x64_table_4,  Scalar, 4, 4, saves="rbx, rbp"
word_kernel cast256_avx_table_8,  Avx,    4, 2, saves="rbx"
