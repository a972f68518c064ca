#include "checking/problem.h"

#include "core/inputs.h"

namespace ws {

Problem::Problem(const Layout& arraysAndArguments) : layout(arraysAndArguments) {
  for (const ArrayLayout& each : layout.arrays)
    arrays_.emplace_back(each.role, each.bytes(), generatorOf(each), bytesOf(each.type));
  if (layout.scratchCells > 0) addScratch(8 * layout.scratchCells);
  while (array(pictured_).role() == Role::Input) ++pictured_;
}

std::vector<Array*> Problem::arrays() {
  std::vector<Array*> all;
  for (Array& each : arrays_) all.push_back(&each);
  return all;
}

std::vector<Array*> Problem::results() {
  std::vector<Array*> found = arrays();
  std::erase_if(found, [](const Array* each) {
    return each->role() == Role::Input || each->role() == Role::Scratch;
  });
  return found;
}

size_t Problem::indexOf(const std::string& name) const {
  for (size_t index = 0; index < layout.arrays.size(); ++index) {
    if (layout.arrays[index].name == name) return index;
  }
  throw Error(Fault::Internal, "The problem has no array called " + name);
}

}  // namespace ws
