// What a user's own kernel sees before its first line.
#ifdef WS_TYPE_FLOAT32
using Cell = float;
#else
using Cell = int;
#endif
