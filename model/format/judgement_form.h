// How a finding's judgement is stored, which is also how --json shows it.
#pragma once

#include "model/finding/judgement.h"
#include "model/format/message_form.h"

namespace assay {

void mapFields(Fields& fields, FindingGateResult& result);
void mapFields(Fields& fields, Judgement& judgement);

} // namespace assay
