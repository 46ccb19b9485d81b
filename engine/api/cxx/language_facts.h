// The facts that C++ itself gives, with no body read.
#pragma once

#include "model/api/api.h"

namespace assay {

void learnLanguageFacts(Api& api);

} // namespace assay
