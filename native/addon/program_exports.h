#pragma once

#include "addon/extra_exports.h"

namespace ws::addon {

// The functions for whole programs. electron/engine/programs/program-addon.ts describes them.
std::map<std::string, Export> programExports();

}  // namespace ws::addon
