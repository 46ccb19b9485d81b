// Where things are in a preprocessed file, and what they are called in the call graph.
#pragma once

#include "backends/libclang/cursor.h"
#include "engine/control/site_reader.h"

namespace assay::libclang {

struct TextSpan {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

TextSpan spanOf(CXCursor cursor);

// In the file that the preprocessor took the text from.
SourceLocation originalLocationOf(CXCursor cursor);

sites::Site siteAt(CXCursor cursor, sites::Form form, std::string operation = {});

// The same in every unit, and for all instances of a template.
std::string nodeKeyOf(CXCursor declaration);

// The node that uses every function of this name, for calls that a template leaves open.
std::string nodeKeyOfName(const std::string& name);

// The class of a variable or field, or of its elements; a null cursor if it is of none.
CXCursor classHeldBy(CXCursor declaration);

bool isExpression(CXCursor cursor);
bool hasIntegerType(CXCursor expression);

// To an object whose size is known, so that it can be added to.
bool hasSteppablePointerType(CXCursor expression);

} // namespace assay::libclang
