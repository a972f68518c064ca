import { HEADER } from './running';

/** A module with every kind of thing that clang writes. Its kernel leaves SAMPLE_OUTPUT. */
export const SAMPLE = `// A comment.
${HEADER}
.func (.param .b32 result) twice(.param .b32 value);
.extern .func (.param .b32 count) vprintf(.param .b64 format, .param .b64 values);
.visible .global .align 4 .b8 table[12] = {1, 0, 0, 0, 2};
.visible .global .align 8 .u64 second = generic(table)+4;
.weak .global .align 8 .u64 methods[2] = {0, twice};
.visible .const .align 4 .f32 half = 0f3F000000;
.extern .shared .align 16 .b8 dynamic[];

.visible .entry test(.param .u64 .ptr .global .align 1 inputs, .param .u64 outputs)
.maxntid 64, 2, 1
.minnctapersm 2
{
  .local .align 8 .b8 depot[16];
  .reg .pred %p<2>;
  .reg .b32 %r<5>, t;
  .reg .b64 %rd<3>;
  .loc 1 3 0
  ld.param.u64 %rd0, [outputs];
  ld.global.u64 %rd1, [second];
  ld.u32 %r0, [%rd1];
  ld.u32 %r1, [%rd1+-4];
  ld.const.f32 %r2, [half];
  st.global.v2.u32 [%rd0], {%r0, %r1};
  mov.b32 t, 0x10; /* Each pair of braces below
  has names of its own. */
  .loc 1 4 7, function_name $L__info_string0, inlined_at 1 9 2
  { .reg .b32 t, %r<1>; mov.b32 t, 0; mov.b32 %r0, 010;
    again: .pragma "nounroll";
    add.s32 t, t, 1; setp.ge.s32 %p0|%p1, t, %r0; @!%p0 bra again;
    mov.b32 %r3, t; }
  { bra again; mov.b32 t, -1; again: }
  add.s32 %r3, %r3, t;
  ld.global.u64 %rd2, [methods+8];
  {
    .param .b32 param0;
    st.param.b32 [param0+0], %r3;
    .param .b32 retval0;
    prototype_0 : .callprototype (.param .b32 _) _ (.param .b32 _);
    call (retval0), %rd2, (param0), prototype_0;
    ld.param.b32 %r4, [retval0+0];
  }
  targets: .branchtargets none, one;
  brx.idx %r1, targets;
none:
  mov.b32 %r4, 0;
one:
  mul.f32 %r2, %r2, -2.5e+1;
  st.global.v2.u32 [%rd0+8], {%r4, %r2};
  st.global.u32 [%rd0+16], %r0;
  ret;
}

.func (.param .b32 result) twice(.param .b32 value)
{
  .reg .b32 %r<2>;
  ld.param.u32 %r0, [value];
  shl.b32 %r1, %r0, 1;
  st.param.b32 [result], %r1;
  ret;
}
.file 1 "C:\\\\kernels\\\\caf\\303\\251.cu"
.file 2 "/headers" "cuda_fp16.h"
.section .debug_str { $L__info_string0: .b8 95, 0 }
.section .debug_loc { }
`;

export const SAMPLE_OUTPUT = [2, 1, 48, 0xc1480000, 2];
