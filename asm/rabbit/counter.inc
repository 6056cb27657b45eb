// Rabbit's arguments and its counter. The counter runs in %r8 to %r11, and its carry stays in the carry flag from block
// to block.

.include "include/vector.inc"

.set State,  %rdi // Eight words, four 64-bit counter words, and the carry in 16 bytes.
.set Output, %rsi
.set Input,  %rdx
.set Blocks, %rcx

.set CounterAt, 8*4
.set CarryAt,   CounterAt+4*8

// Loads the counter and its carry from State, and its increments. Clobbers %rax, %rbx and %r12.
.macro load_counter
    movzbl  CarryAt(State), %eax
    shr     %eax
    .irp n, 8, 9, 10, 11
        mov     CounterAt+8*(\n-8)(State), %r\n
    .endr
    movabs  $0xd34d34d34d34d34d, %rax
    movabs  $0x4d34d34d34d34d34, %rbx
    movabs  $0x34d34d34d34d34d3, %r12
.endm

// Advances the counter by one block. Reads what `load_counter` sets, and clobbers nothing.
.macro step_counter
    adc     %rax, %r8
    adc     %rbx, %r9
    adc     %r12, %r10
    adc     %rax, %r11
.endm

// Writes two general registers with one store. Set-up and moves load 16 bytes at a time, and would wait for narrower
// stores to reach the cache. Clobbers %xmm2 and %xmm3.
.macro store_pair low, high, memory
    vsame   movq, \low, %xmm2
    vsame   movq, \high, %xmm3
    vop     punpcklqdq, %xmm3, %xmm2, %xmm2
    vsame   movdqu, %xmm2, \memory
.endm

// Moves Input, Output and Blocks past a block, and jumps to `label` if any are left. If not, stores the counter and its
// carry in State, and clobbers %xmm2 and %xmm3.
.macro end_block label
    lea     16(Input), Input
    lea     16(Output), Output
    dec     Blocks
    jnz     \label
    setc    %cl
    store_pair %r8, %r9, CounterAt(State)
    store_pair %r10, %r11, CounterAt+16(State)
    vsame   movq, Blocks, %xmm2
    vsame   movdqu, %xmm2, CarryAt(State)
.endm
