// How a plan's steps, and the values in them, are stored.
#pragma once

#include "model/format/json/fields.h"
#include "model/plan/step.h"

namespace assay {

void mapFields(Fields& fields, Value& value);
void mapFields(Fields& fields, Step& step);

} // namespace assay
