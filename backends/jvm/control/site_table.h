// Reads the table of sites that resources/jvm/plant/Plant.java writes and describes.
#pragma once

#include "engine/control/control_copy.h"

namespace assay {

// Fills in the copy's map and what was not read.
void readSiteTable(std::string_view table, ControlCopy& copy);

} // namespace assay
