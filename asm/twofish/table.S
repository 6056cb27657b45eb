// Twofish with a load for each lookup.

.include "twofish/word_sliced.inc"

word_kernel twofish_x64_table_1, Scalar, 4, 1, saves="rbx, rbp"
word_kernel twofish_x64_table_2, Scalar, 4, 2, saves="rbx, rbp"
word_kernel twofish_x64_table_3, Scalar, 4, 3, saves="rbx, rbp"
word_kernel twofish_avx_table_8, Avx,    4, 2, saves="rbx"
