// Blowfish with a load for each lookup.

.include "blowfish/word_sliced.inc"

.set BigEndian, 1
.set HasBmi2, 1
word_kernel blowfish_be_bmi2_table_4, Scalar, 2, 4, saves="rbx"
.set HasBmi2, 0
word_kernel blowfish_be_x64_table_1,  Scalar, 2, 1, saves="rbx"
word_kernel blowfish_be_x64_table_4,  Scalar, 2, 4, saves="rbx"
word_kernel blowfish_be_avx_table_16, Avx,    2, 4, saves="rbx"

.set BigEndian, 0
.set HasBmi2, 1
word_kernel blowfish_le_bmi2_table_4, Scalar, 2, 4, saves="rbx"
.set HasBmi2, 0
word_kernel blowfish_le_x64_table_1,  Scalar, 2, 1, saves="rbx"
word_kernel blowfish_le_x64_table_4,  Scalar, 2, 4, saves="rbx"
word_kernel blowfish_le_avx_table_16, Avx,    2, 4, saves="rbx"
