// Reads the C that a user types in the editor: a type, or the prototype of a function that the
// target's headers do not declare.
#pragma once

#include "model/api/api.h"

#include <QString>

#include <map>

namespace assay::ui {

// By spelling. Each has the compiler's knowledge of its typedefs.
using KnownTypes = std::map<std::string, Type>;
KnownTypes typesIn(const Api& api);

Type typeSpelled(const std::string& spelling, const KnownTypes& known);

// `int f(const char *text, ...)`. Every parameter needs a name, and a callback a typedef.
std::optional<Function> readPrototype(const QString& typed, const Api& api);

} // namespace assay::ui
