// The AES S-box as a circuit. The gates are those of Boyar and Peralta, named as in the crate's Rust circuit and
// ordered to spill little.

.set SboxSpills, 12

// The S-box without its constant, on the bit planes V0 (lowest) to V7, in place.
// Clobbers V8 to V15 and the first SboxSpills vectors of the frame.
.macro sbox
    vxor    V6, V5, V5                          // t0
    vxor    V5, V0, V15                         // y1
    vxor    V4, V2, V14                         // y14
    vxor    V15, V4, V13                        // y4
    vxor    V15, V7, V12                        // y2
    vxor    V15, V1, V11                        // y5
    vand    V11, V15, V10                       // t8
    vxor    V7, V1, V1                          // y13
    vand    V13, V0, V9                         // t5
    vxor    V1, V14, V8                         // y12
    vxor    V7, V4, V4                          // y9
    vxor    V8, V3, V3                          // t1
    vxor    V3, V6, V6                          // y20
    vmove   V15, 0*VectorBytes(%rsp)
    vxor    V6, V4, V15                         // y11
    vxor    V2, V3, V3                          // y15
    vmove   V13, 1*VectorBytes(%rsp)
    vxor    V3, V0, V13                         // y6
    vmove   V6, 2*VectorBytes(%rsp)
    vxor    V3, V5, V6                          // y10
    vxor    V7, V2, V2                          // y8
    vmove   V14, 3*VectorBytes(%rsp)
    vand    V4, V15, V14                        // t12
    vxor    V15, V5, V5                         // y16
    vxor    V5, V7, V7                          // y18
    vmove   V4, 4*VectorBytes(%rsp)
    vand    V1, V5, V4                          // t7
    vmove   V7, 5*VectorBytes(%rsp)
    vand    V2, V6, V7                          // t15
    vmove   V12, 6*VectorBytes(%rsp)
    vand    V8, V3, V12                         // t2
    vxor    V14, V7, V7                         // t16
    vmove   V3, 7*VectorBytes(%rsp)
    vxor    V11, V2, V3                         // y3
    vxor    V4, V10, V10                        // t9
    vmove   V11, 8*VectorBytes(%rsp)
    vxor    V6, V2, V11                         // y19
    vmove   V2, 9*VectorBytes(%rsp)
    vand    V3, V13, V2                         // t3
    vxor    V12, V2, V2                         // t4
    vmove   V13, 10*VectorBytes(%rsp)
    vxor    V1, V5, V13                         // y21
    vmove   V5, 11*VectorBytes(%rsp)
    vxor    V0, V15, V5                         // y7
    vxor    V12, V9, V9                         // t6
    vxor    V7, V9, V9                          // t18
    vxor    V11, V9, V9                         // t22
    vxor    V6, V15, V12                        // y17
    vand    6*VectorBytes(%rsp), V5, V11        // t10
    vxor    V4, V11, V11                        // t11
    vand    3*VectorBytes(%rsp), V12, V4        // t13
    vxor    V14, V4, V4                         // t14
    vxor    V7, V11, V11                        // t20
    vxor    V4, V2, V2                          // t17
    vxor    2*VectorBytes(%rsp), V2, V2         // t21
    vxor    5*VectorBytes(%rsp), V11, V11       // t24
    vxor    V2, V9, V14                         // t25
    vxor    V4, V10, V10                        // t19
    vxor    V13, V10, V10                       // t23
    vxor    V10, V11, V13                       // t30
    vand    V10, V2, V2                         // t26
    vxor    V11, V2, V7                         // t27
    vxor    V9, V2, V2                          // t31
    vand    V13, V2, V2                         // t32
    vxor    V11, V2, V2                         // t33
    vand    V14, V7, V13                        // t28
    vxor    V7, V2, V4                          // t35
    vxor    V2, V10, V10                        // t34
    vand    V4, V11, V11                        // t36
    vxor    V9, V13, V13                        // t29
    vxor    V11, V7, V7                         // t38
    vand    V13, V7, V7                         // t39
    vxor    V7, V14, V14                        // t40
    vxor    V13, V2, V9                         // t42
    vxor    V10, V11, V11                       // t37
    vxor    V14, V11, V10                       // t41
    vand    V9, V15, V15                        // z6
    vxor    V13, V14, V7                        // t43
    vand    V11, V3, V3                         // z10
    vxor    V2, V11, V4                         // t44
    vand    V10, V6, V6                         // z8
    vand    V4, V8, V8                          // z9
    vand    7*VectorBytes(%rsp), V4, V4         // z0
    vand    V13, V5, V5                         // z5
    vand    V2, V0, V0                          // z2
    vmove   V5, 2*VectorBytes(%rsp)
    vxor    V9, V10, V5                         // t45
    vand    V5, V12, V12                        // z7
    vand    9*VectorBytes(%rsp), V10, V10       // z17
    vand    1*VectorBytes(%rsp), V2, V2         // z11
    vxor    V12, V15, V15                       // t54
    vand    V7, V1, V1                          // z12
    vxor    V3, V2, V2                          // t47
    vand    11*VectorBytes(%rsp), V7, V7        // z3
    vxor    V3, V8, V8                          // t49
    vxor    V7, V4, V4                          // t53
    vxor    V6, V12, V12                        // t52
    vand    4*VectorBytes(%rsp), V9, V9         // z15
    vand    3*VectorBytes(%rsp), V5, V5         // z16
    vand    0*VectorBytes(%rsp), V14, V6        // z4
    vxor    V15, V7, V7                         // t59
    vand    6*VectorBytes(%rsp), V13, V13       // z14
    vand    10*VectorBytes(%rsp), V11, V11      // z1
    vxor    V5, V9, V9                          // t46
    vand    8*VectorBytes(%rsp), V14, V14       // z13
    vxor    V6, V9, V15                         // t58
    vxor    2*VectorBytes(%rsp), V0, V3         // t51
    vxor    2*VectorBytes(%rsp), V14, V14       // t48
    vxor    V15, V8, V8                         // t63
    vxor    V1, V0, V0                          // t50
    vxor    V7, V6, V6                          // t64
    vxor    V15, V12, V12                       // t62
    vxor    V4, V0, V0                          // t57
    vxor    V0, V13, V13                        // t61
    vxor    V14, V1, V1                         // t56
    vxor    V0, V9, V9                          // t60
    vxor    V8, V11, V11                        // t66
    vxor    V12, V13, V13                       // t65
    vxor    V10, V5, V5                         // t55
    vxor    V12, V1, V1                         // s6
    vxor    V13, V2, V2                         // s5
    vxor    V11, V4, V4                         // s3
    vxor    V8, V7, V7                          // s0
    vxor    V6, V13, V13                        // t67
    vxor    V11, V3, V3                         // s4
    vxor    V9, V14, V0                         // s7
    vxor    V13, V5, V5                         // s2
    vxor    V4, V6, V6                          // s1
.endm
