// The functions of the C library that plans call.
#pragma once

#include "model/api/function.h"

namespace assay {

const Function& cCalloc();
const Function& cFree();

} // namespace assay
