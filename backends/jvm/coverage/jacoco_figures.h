// Reads what resources/jvm/coverage/Analyse.java prints.
#pragma once

#include "engine/coverage/coverage_meter.h"

namespace assay {

// `placeOf` turns `a/b/C.java` into the path that the counts have for it.
Counts countsInFigures(std::string_view figures, const std::function<Path(const Path&)>& placeOf);

} // namespace assay
