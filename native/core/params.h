#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "core/error.h"
#include "core/range.h"

namespace ws {

// A request's parameters, already validated by the engine. Each problem reads its own into
// typed fields.
class Params {
 public:
  using Value = std::variant<double, bool, std::string, std::vector<double>>;

  void set(const std::string& name, Value value) { values_[name] = std::move(value); }
  bool has(const std::string& name) const { return values_.count(name) != 0; }

  // A teacher's problem may use the same name for a parameter of another type.
  bool is(const std::string& name, const Value& value) const {
    return has(name) && values_.at(name) == value;
  }

  int64_t integer(const std::string& name) const { return static_cast<int64_t>(get<double>(name)); }
  bool flag(const std::string& name) const { return get<bool>(name); }
  const std::string& text(const std::string& name) const { return get<std::string>(name); }
  const std::vector<double>& list(const std::string& name) const {
    return get<std::vector<double>>(name);
  }
  uint64_t seed() const { return std::stoull(text("seed")); }

 private:
  template <class T>
  const T& get(const std::string& name) const {
    const auto found = values_.find(name);
    const T* value = found == values_.end() ? nullptr : std::get_if<T>(&found->second);
    if (!value) throw Error(Fault::Internal, "The parameter " + name + " is missing or mistyped");
    return *value;
  }

  std::map<std::string, Value> values_;
};

}  // namespace ws
