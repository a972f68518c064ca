#pragma once

#include "core/layout.h"

namespace ws {

// Draws an input's cells. It is empty for an array that has no random ones.
Array::Generator generatorOf(const ArrayLayout& array);

}  // namespace ws
