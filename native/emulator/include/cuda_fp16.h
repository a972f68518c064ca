#pragma once

#include "warpscope/half.h"
#include "warpscope/half_pairs.h"
