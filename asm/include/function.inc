// Function entry and exit with their unwind data, and the instruction set that a body is assembled for.
//
// The unwind data is right at every instruction, provided that only these macros move %rsp, or change %rbp in an
// aligned frame. The build defines `begin_function` and `end_function`, and sets `Zeroize` and `UsesSeh`. Windows
// reads SEH data, and the other systems DWARF's CFI.

// Values of `Isa`.
.set Scalar, 0
.set Sse2,   1
.set Ssse3,  2
.set Avx,    3
.set Avx2,   4
.set Avx512, 5

.set PageSize,  4096
.set ProbeStep, PageSize - 128 // Leaves room for the pushes and the alignment before the first probe.

// Selects the instruction set for the code that follows, and points V0..V31 at the registers of `bytes` bytes.
// The length defaults to the widest that the instruction set has for integers. Sets `Isa` and `VectorBytes`, and
// emits no code.
.macro instruction_set isa, bytes=0
    .set Isa, \isa
    .if \bytes
        .set VectorBytes, \bytes
    .elseif Isa == Avx512
        .set VectorBytes, 64
    .elseif Isa == Avx2
        .set VectorBytes, 32
    .else
        .set VectorBytes, 16
    .endif
    .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
        .if VectorBytes == 64
            .set V\n, %zmm\n
        .elseif VectorBytes == 32
            .set V\n, %ymm\n
        .else
            .set V\n, %xmm\n
        .endif
    .endr
.endm

instruction_set Scalar

// Records that %rsp has moved down by `bytes`, or up if that is negative. Updates `StackDepth`, the distance from
// %rsp to the caller's %rsp, and emits no code.
.macro track_stack bytes
    .set StackDepth, StackDepth + (\bytes)
    .if !UsesSeh
        .cfi_def_cfa_offset StackDepth
    .endif
.endm

// Pushes a callee-saved register in a prologue, and records where it is. Updates `StackDepth`, and moves %rsp.
.macro save_register register
    push    %\register
    track_stack 8
    .if UsesSeh
        .seh_pushreg %\register
    .else
        .cfi_offset %\register, -StackDepth
    .endif
.endm

// Pops a callee-saved register in an epilogue, and records that it is back. Updates `StackDepth`, and moves %rsp.
.macro restore_register register
    pop     %\register
    track_stack -8
    .if !UsesSeh
        .cfi_restore %\register
    .endif
.endm

// Moves %rsp down by `bytes` in a prologue. Reads `FrameIsAligned`, since an aligned frame is unwound through %rbp
// and needs no record. Any other updates `StackDepth`. Clobbers the flags.
.macro grow_frame bytes
    sub     $\bytes, %rsp
    .if !FrameIsAligned
        track_stack \bytes
        .if UsesSeh
            .seh_stackalloc \bytes
        .endif
    .endif
.endm

// Marks the end of what Windows must undo to leave the function. Reads `UsesSeh`, and emits no code.
.macro end_prologue
    .if UsesSeh
        .seh_endprologue
    .endif
.endm

// Starts a function that leaves %rsp and the callee-saved registers alone, and ends in `jump_to_function` or a plain
// `ret`. Emits no code, not even `endbr64`.
.macro open_symbol name
    begin_function \name
    end_prologue
.endm

// Starts a System V function. `saves` lists the callee-saved registers that it uses: saves="rbx, r12".
// `frame` bytes of scratch space start at (%rsp). In vector code they are aligned to 64, which takes %rbp.
// Reads `Isa`. Sets `FrameBytes`, `FrameIsAligned`, `SavedDepth` and `Saves_…` for `return`. Clobbers the flags.
.macro function name, saves, frame=0
    begin_function \name
    endbr64
    .set FrameBytes, (\frame + 15) & -16
    .set FrameIsAligned, (FrameBytes > 0) && (Isa > Scalar)
    .irp register, rbx, rbp, r12, r13, r14, r15
        .set Saves_\register, 0
    .endr
    .ifnb \saves
        .irp register, \saves
            .set Saves_\register, 1
        .endr
    .endif
    .if FrameIsAligned && Saves_rbp
        .error "an aligned frame needs rbp for itself"
    .endif
    .set StackDepth, 8 // The return address.
    .irp register, rbx, rbp, r12, r13, r14, r15
        .if Saves_\register
            save_register \register
        .endif
    .endr
    .set SavedDepth, StackDepth
    .if FrameIsAligned
        save_register rbp
        mov     %rsp, %rbp
        .if UsesSeh
            .seh_setframe %rbp, 0
        .else
            .cfi_def_cfa_register %rbp
        .endif
        // SEH cannot describe the alignment, but lets a body move %rsp freely once there is a frame pointer.
        end_prologue
        .set FrameBytes, (FrameBytes + 63) & -64
        and     $-64, %rsp
    .endif
    // Stack pages must be touched in order, or Windows faults and other systems miss an overflow.
    .rept FrameBytes / ProbeStep
        grow_frame ProbeStep
        testb   $0, (%rsp)
    .endr
    .if FrameBytes % ProbeStep
        grow_frame FrameBytes%ProbeStep
    .endif
    .if !FrameIsAligned
        end_prologue
    .endif
.endm

// Zeroes the vector and mask registers of the current instruction set, and the frame. Reads `Isa`, `VectorBytes` and
// `FrameBytes`. Clobbers %r11 and the flags.
.macro wipe_secrets
    .if Isa >= Avx
        .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
            vpxor   %xmm\n, %xmm\n, %xmm\n
        .endr
    .elseif Isa >= Sse2
        .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15
            pxor    %xmm\n, %xmm\n
        .endr
    .endif
    .if Isa == Avx512
        .irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
            vpxord  %xmm\n, %xmm\n, %xmm\n
        .endr
        // `kxorw` also clears the upper 48 bits.
        .irp n, 0,1,2,3,4,5,6,7
            kxorw   %k\n, %k\n, %k\n
        .endr
    .endif
    .if FrameBytes
        mov     $FrameBytes, %r11d
    .Lwipe\@:
        .if Isa >= Avx
            .if VectorBytes == 64
                vmovdqu64 V0, -VectorBytes(%rsp,%r11)
            .else
                vmovdqu V0, -VectorBytes(%rsp,%r11)
            .endif
            sub     $VectorBytes, %r11d
        .else
            movq    $0, -8(%rsp,%r11)
            sub     $8, %r11d
        .endif
        jnz     .Lwipe\@
    .endif
.endm

// Undoes `function` and returns, keeping %rax and %rdx. A function may return in several places.
// Reads what `function` set, `Isa`, `VectorBytes` and `Zeroize`. Clobbers the flags, the upper halves of the vector
// registers, and under `Zeroize` all that `wipe_secrets` does.
//
// SEH has no data for an epilogue. Windows recognises `add` to %rsp, pops and `ret`, from any of them on, so nothing
// may come between those. It takes `leave` for part of the body, which is right because %rbp is still intact there.
.macro return
    .if Zeroize
        wipe_secrets
    .endif
    .if Isa >= Avx && VectorBytes > 16
        vzeroupper
    .endif
    .if !UsesSeh
        .cfi_remember_state
    .endif
    .set StackDepth, SavedDepth
    .if FrameIsAligned
        leave
        .if !UsesSeh
            .cfi_def_cfa %rsp, StackDepth
            .cfi_restore %rbp
        .endif
    .elseif FrameBytes
        add     $FrameBytes, %rsp
        .if !UsesSeh
            .cfi_def_cfa_offset StackDepth
        .endif
    .endif
    .irp register, r15, r14, r13, r12, rbp, rbx
        .if Saves_\register
            restore_register \register
        .endif
    .endr
    ret
    // Any code after this still has the frame.
    .if !UsesSeh
        .cfi_restore_state
    .endif
.endm
