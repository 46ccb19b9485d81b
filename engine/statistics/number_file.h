// Reads numbers from text files as people save them.
#pragma once

#include "model/file/files.h"

#include <optional>
#include <vector>

namespace assay {

struct NumberedLine {
    std::size_t number = 0; // from 1
    std::string_view text;
};

// Whatever their line ends, and without the blank ones.
std::vector<NumberedLine> filledLinesOf(std::string_view text);

// Without the spaces and the quotes round it.
std::string_view bareCell(std::string_view cell);

// None unless all of it is one finite number, with a point for its decimals.
std::optional<double> numberIn(std::string_view cell);

std::string shownCell(std::string_view cell); // for a message, cut short if it is long

// One a line, perhaps none. `#` starts a comment. Throws Error, naming the line.
std::vector<double> readNumbers(const Path& file);

} // namespace assay
