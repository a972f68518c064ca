// What CUDA code sees before its first line when it is compiled for the emulator. These headers
// need no other, not even the C library's. An instruction named warpscope.* is the emulator's own.
#pragma once

#include "warpscope/atomics.h"
#include "warpscope/c_library.h"
#include "warpscope/float_intrinsics.h"
#include "warpscope/integers.h"
#include "warpscope/keywords.h"
#include "warpscope/math.h"
#include "warpscope/memory.h"
#include "warpscope/threads.h"
#include "warpscope/vectors.h"
#include "warpscope/warps.h"
