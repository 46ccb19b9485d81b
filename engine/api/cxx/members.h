// Builds the members of a class that no header of the library declares.
#pragma once

#include "model/api/api.h"

namespace assay {

// By value. `name` is canonical and fully qualified.
Type classNamed(const std::string& name, std::vector<std::string> bases = {});
Type constReferenceTo(const Type& owner);
Parameter selfOf(const Type& owner, bool isConst);

// The names of the parameters' types must be canonical, as they make the overload.
Function constructorOf(const Type& owner, std::vector<Parameter> parameters);
Function destructorOf(const Type& owner);
Function constMethodOf(const Type& owner, const std::string& name, Type returns);

// Of every function, callback and record.
std::vector<Type> typesIn(const Api& api);

} // namespace assay
