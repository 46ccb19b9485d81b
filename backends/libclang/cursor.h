// libclang's cursors and strings in C++ terms.
#pragma once

#include "model/file/source_location.h"

#include <clang-c/Index.h>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace assay::libclang {

// Takes ownership of the string.
std::string owned(CXString text);

std::string nameOf(CXCursor cursor);
std::string spellingOf(CXType type);
CXType canonicalTypeOf(CXCursor cursor);
bool isArray(CXType type);

std::vector<CXCursor> childrenOf(CXCursor cursor);

// The declarations of a translation unit, with `extern "C"` blocks and namespaces opened.
std::vector<CXCursor> declarationsIn(CXCursor scope);

// Without the parentheses and casts around it.
CXCursor bare(CXCursor expression);

// Where the user would look: for text out of a macro, the place that the macro was used.
SourceLocation locationOf(CXCursor cursor);
bool isInSystemHeader(CXCursor cursor);

// The text of a cursor's file from the start of the cursor, and from its end.
std::string_view textFrom(CXCursor cursor);
std::string_view textAfter(CXCursor cursor);
std::string_view textBefore(CXCursor cursor);

// False if a macro made the declaration's name.
bool isNamedAsWritten(CXCursor declaration);

std::optional<std::int64_t> integerValueOf(CXCursor cursor);

// Of an integer variable that is const, is not local, and has its value in sight.
std::optional<std::int64_t> constantValueOf(CXCursor variable);

// One that stands for a pointer. A const reference to a number or pointer stands for that value.
bool isReferenceToObject(CXType type);
bool isReference(CXType type);

} // namespace assay::libclang
