// How types, contracts and functions are stored, in plans and API models alike.
#pragma once

#include "model/api/function.h"
#include "model/format/json/fields.h"

namespace assay {

// Just its spelling, unless more is known than the spelling tells.
template <>
struct Form<Type> {
    static Type read(const JsonNode& node);
    static Json write(const Type& type);
};

void mapFields(Fields& fields, SourceLocation& location);
void mapFields(Fields& fields, Fact& fact);
void mapFields(Fields& fields, Parameter& parameter);
void mapFields(Fields& fields, Function& function);

} // namespace assay
