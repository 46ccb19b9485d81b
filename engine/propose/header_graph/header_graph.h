// Proposes plans from the API alone, by following types from the function that takes the input
// back to those that make its objects and on to those that use and destroy them.
#pragma once

#include "engine/propose/producer.h"

namespace assay {

Production produceFromHeaderGraph(const Library& library);

} // namespace assay
