// How a stub tells the library that all is well, as far as its signature shows.
#pragma once

#include "model/plan/variables.h"

namespace assay {

// For a stub that observes or supplies: sets what it returns, and how it reports a count.
void setAnswer(Stub& stub);

} // namespace assay
