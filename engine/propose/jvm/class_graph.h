// Plans for a library on the JVM, from its classes alone.
#pragma once

#include "engine/propose/producer.h"

namespace assay {

Production produceFromClassGraph(const Library& library);

} // namespace assay
