// How what a run was given is stored, in each of the files that records it.
#pragma once

#include "model/certificate/certificate.h"
#include "model/format/json/fields.h"
#include "model/target/target.h"

namespace assay {

void mapFields(Fields& fields, TargetRequest& request);
void mapFields(Fields& fields, InputSet& inputs);
void mapFields(Fields& fields, StoppingRecord& stopping);

} // namespace assay
