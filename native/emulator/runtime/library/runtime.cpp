// The library that each checked program is linked with. The user's clang compiles it, as one unit
// and with C's headers alone, so that it is quick and suits whatever system that clang builds for.
#include "channel.inc"
#include "heap.inc"
#include "registering.inc"
#include "unwritten.inc"
