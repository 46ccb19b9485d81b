// Cuts texts in an unknown language into pieces that are short enough for a dictionary and that
// still make sense where the fuzzer drops them.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace assay {

// Each short text whole. Of a longer one, its short paragraphs, lines and bracketed groups, and
// each nested group again inside the bare brackets that surround it. Sorted, with none twice.
std::vector<std::string> fragmentsOf(std::span<const std::string> texts);

} // namespace assay
