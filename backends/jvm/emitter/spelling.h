// Names, literals and comments in Java source. Any bytes are accepted.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace assay::java {

std::string camelCase(std::string_view id);      // `json_text` gives jsonText
std::string upperCamelCase(std::string_view id); // JsonText
bool isReservedWord(std::string_view word);

std::string stringLiteralOf(std::string_view utf8);

// On one line, and with no Unicode escape, which the compiler would read even in a comment.
std::string inComment(std::string_view text);

// With an escape for every other character, so that it compiles under any encoding.
std::string inAscii(std::string_view source);

// `code` in lines of 100 columns where it can be broken, each ending in a newline.
std::string wrappedCode(std::string_view code, std::size_t indent);

// Gives each class its simple name, unless another has it.
class JavaImports {
public:
    JavaImports();

    std::string nameOf(const std::string& type);
    std::string lines() const;

private:
    std::map<std::string, std::string> m_bySimpleName;
};

} // namespace assay::java
