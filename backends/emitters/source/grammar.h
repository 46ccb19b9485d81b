// Whether text from a plan is the piece of C that it claims to be, and so cannot change the
// meaning of the source around it.
#pragma once

#include <string_view>

namespace assay::source {

bool isIdentifier(std::string_view text);
bool isNumber(std::string_view text); // perhaps signed: `-1`, `0x10u`, `1.5e3`
bool isField(std::string_view text);  // `header.sizes[2]`
bool isTypeName(std::string_view text);
bool isCxxTypeName(std::string_view text); // `const std::vector<char> &`
bool isCxxName(std::string_view text);     // `doc::Node::as<int>`, `doc::Node::operator[]`
bool isExpression(std::string_view text);  // one that assigns nothing

// An expression that calls nothing and holds no string: `A | B`, `(int)sizeof(stream)`.
bool isConstant(std::string_view text);

// Whether it can stand between the quotes of an #include.
bool isHeaderName(std::string_view text);

} // namespace assay::source
