// Turns the answer of resources/jvm/api into model values.
#pragma once

#include "engine/jvm/class_reader.h"

namespace assay {

// A source file is named by its whole path if one of the target's source roots holds it.
ClassReading parseApiAnswer(std::string_view answer, const Target& target);

} // namespace assay
