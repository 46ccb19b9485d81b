#include "backends/jvm/emitter/spelling.h"

#include "backends/emitters/source/escaping.h"
#include "model/spelling.h"
#include "model/text/characters.h"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>
#include <vector>

namespace assay::java {
namespace {

constexpr std::size_t javaLineWidth = 100;
constexpr std::size_t javaContinuation = 8;
constexpr std::size_t longestJavaName = 48;

bool isCapital(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

// Where a new line may start, and how loosely the code is bound there.
struct JavaBreak {
    std::size_t at = 0;
    int depth = 0;
};

std::vector<JavaBreak> breaksIn(std::string_view code, std::size_t roomOnNextLine)
{
    std::vector<JavaBreak> breaks;
    int depth = 0;
    bool isQuoted = false;
    for (std::size_t at = 0; at + 1 < code.size(); ++at) {
        const std::string_view rest = code.substr(at);
        if (isQuoted || rest.front() == '"') {
            isQuoted = rest.front() == '"' ? !isQuoted : isQuoted;
            at += rest.front() == '\\' ? 1 : 0;
        } else if (rest.front() == '(' || rest.front() == '{' || rest.front() == '[') {
            ++depth;
            const bool opensList = rest.front() == '{' ||
                                   (rest.front() == '(' && at > 0 && isWordCharacter(code[at - 1]));
            if (opensList && rest[1] != ')' && rest[1] != '}')
                breaks.push_back({at + 1, 2 * depth + 1});
        } else if (rest.front() == ')' || rest.front() == '}' || rest.front() == ']') {
            --depth;
        } else if (rest.starts_with(", ") || (rest.starts_with("= ") && code[at - 1] == ' ' &&
                                              rest.size() <= roomOnNextLine)) {
            breaks.push_back({at + 2, 2 * depth});
        } else if (rest.starts_with(" && ") || rest.starts_with(" || ") ||
                   rest.starts_with(" | ") || rest.starts_with(" throws ")) {
            breaks.push_back({at + 1, 2 * depth + (rest[1] == 't' ? 2 : 0)});
        }
    }
    return breaks;
}

} // namespace

std::string upperCamelCase(std::string_view id)
{
    std::string name;
    bool startsWord = true;
    for (const char letter : id.substr(0, longestJavaName)) {
        const bool isKept = isWordCharacter(letter) && letter != '_';
        if (isKept)
            name += startsWord ? static_cast<char>(std::toupper(letter)) : letter;
        startsWord = !isKept;
    }
    return name.empty() || !isCapital(name.front()) ? "Value" + name : name;
}

std::string camelCase(std::string_view id)
{
    const std::string name = upperCamelCase(id);
    auto capitals =
        static_cast<std::size_t>(std::ranges::find_if_not(name, isCapital) - name.begin());
    if (capitals > 1 && capitals < name.size())
        --capitals; // the last starts the next word
    return lowered(name.substr(0, capitals)) + name.substr(capitals);
}

bool isReservedWord(std::string_view word)
{
    constexpr auto reserved = words(
        "abstract", "assert", "boolean", "break", "byte", "case", "catch", "char", "class", "const",
        "continue", "default", "do", "double", "else", "enum", "extends", "false", "final",
        "finally", "float", "for", "goto", "if", "implements", "import", "instanceof", "int",
        "interface", "long", "native", "new", "null", "package", "private", "protected", "public",
        "return", "short", "static", "strictfp", "super", "switch", "synchronized", "this", "throw",
        "throws", "transient", "true", "try", "var", "void", "volatile", "while", "yield");
    return std::ranges::count(reserved, word) > 0;
}

std::string stringLiteralOf(std::string_view utf8)
{
    constexpr std::string_view meanings = "\"\\\n\r\t";
    constexpr std::string_view letters = "\"\\nrt";
    std::string literal = "\"";
    for (const char byte : utf8) {
        if (const std::size_t escape = meanings.find(byte); escape != meanings.npos)
            literal += {'\\', letters[escape]};
        else if (static_cast<unsigned char>(byte) < ' ' || byte == '\x7f')
            literal += fmt::format("\\{:03o}", static_cast<int>(byte));
        else
            literal += byte;
    }
    return literal + '"';
}

std::string inComment(std::string_view text)
{
    std::string safe;
    for (const char letter : source::commentText(text))
        safe.append(letter == '\\' ? 2 : 1, letter);
    return safe;
}

std::string inAscii(std::string_view source)
{
    constexpr char32_t firstPaired = 0x10000;
    std::string ascii;
    while (!source.empty()) {
        const auto [code, bytes] = firstCharacter(source).value_or(Utf8Character{'?', 1});
        const std::uint32_t beyond = code - firstPaired;
        if (code < 0x80)
            ascii += static_cast<char>(code);
        else if (code < firstPaired)
            ascii += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(code));
        else
            ascii += fmt::format("\\u{:04x}\\u{:04x}", 0xd800 + (beyond >> 10),
                                 0xdc00 + (beyond & 0x3ff));
        source.remove_prefix(bytes);
    }
    return ascii;
}

// Each line ends at the loosest break that fits, and at the last of equals.
std::string wrappedCode(std::string_view code, std::size_t indent)
{
    std::string lines;
    const std::vector<JavaBreak> breaks =
        indent + code.size() > javaLineWidth
            ? breaksIn(code, javaLineWidth - std::min(javaLineWidth, indent + javaContinuation))
            : std::vector<JavaBreak>();
    std::size_t start = 0;
    std::size_t margin = indent;
    for (auto next = breaks.begin();
         margin + code.size() - start > javaLineWidth && next != breaks.end(); ++next) {
        for (auto later = next;
             later != breaks.end() && margin + later->at - start <= javaLineWidth; ++later)
            next = later->depth <= next->depth ? later : next;
        const std::string_view line = code.substr(start, next->at - start);
        lines.append(margin, ' ').append(line.substr(0, line.find_last_not_of(' ') + 1)) += '\n';
        start = next->at;
        margin = indent + javaContinuation;
    }
    return lines.append(margin, ' ').append(code.substr(start)) + '\n';
}

JavaImports::JavaImports()
{
    for (const std::string name :
         {"AssertionError", "AutoCloseable", "Class", "Integer", "Long", "Math", "Object", "String",
          "StringBuilder", "SuppressWarnings", "Throwable"})
        m_bySimpleName[name] = "java.lang." + name;
    for (const std::string name : {"Harness", "Replay", "Trace"})
        m_bySimpleName[name] = name;
}

std::string JavaImports::nameOf(const std::string& type)
{
    const std::size_t end = std::min(type.find('['), type.size());
    const std::string element = type.substr(0, end);
    const std::string simple = element.substr(element.rfind('.') + 1);
    // Nothing is imported from the unnamed package, and a variable could hide a small letter.
    if (simple == element || isCapital(element.front()) || !isCapital(simple.front()))
        return type;
    const bool isItsOwn = m_bySimpleName.emplace(simple, element).first->second == element;
    return isItsOwn ? simple + type.substr(end) : type;
}

std::string JavaImports::lines() const
{
    std::set<std::string> imported;
    for (const auto& [simple, full] : m_bySimpleName) {
        if (full != simple && full != "java.lang." + simple)
            imported.insert(full);
    }
    std::string text;
    for (const std::string& name : imported)
        text += "import " + name + ";\n";
    return text;
}

} // namespace assay::java
