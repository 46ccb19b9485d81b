#include "engine/coverage/source_text.h"

#include <cctype>
#include <sstream>

namespace assay {
namespace {

constexpr std::size_t longestExcerpt = 80;

bool isNameLetter(char letter)
{
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// The name that ends just before `end`, but for spaces and template arguments.
std::string_view nameBefore(std::string_view code, std::size_t end)
{
    constexpr std::size_t longestName = 1024;
    code = code.substr(end - std::min(end, longestName), std::min(end, longestName));
    for (int depth = 0; !code.empty(); code.remove_suffix(1)) {
        const char last = code.back();
        if (depth == 0 && last != '>' && last != ' ')
            break;
        depth += (last == '>' ? 1 : 0) - (last == '<' ? 1 : 0);
    }
    const auto before = std::find_if_not(code.rbegin(), code.rend(), isNameLetter);
    return code.substr(static_cast<std::size_t>(code.rend() - before));
}

} // namespace

std::string_view SourceText::between(const std::string& file, TextPoint start, TextPoint end)
{
    const auto [entry, isNew] = m_files.try_emplace(file);
    File& text = entry->second;
    if (isNew) {
        text.bytes = isThere(file) ? readBytes(file) : ""; // a jar may come without sources
        text.lineStarts = {0};
        for (std::size_t at = 0; at < text.bytes.size(); ++at) {
            if (text.bytes[at] == '\n')
                text.lineStarts.push_back(at + 1);
        }
    }
    const auto offsetOf = [&text](TextPoint point) {
        const auto line = static_cast<std::size_t>(point.line - 1);
        const auto column = static_cast<std::size_t>(std::max(point.column - 1, 0));
        return line < text.lineStarts.size()
                   ? std::min(text.lineStarts[line] + column, text.bytes.size())
                   : text.bytes.size();
    };
    const std::size_t first = offsetOf(start);
    return std::string_view(text.bytes).substr(first, std::max(first, offsetOf(end)) - first);
}

std::set<std::string> namesCalledIn(std::string_view code)
{
    std::set<std::string> names;
    for (auto at = code.find('('); at != std::string_view::npos; at = code.find('(', at + 1))
        names.emplace(nameBefore(code, at));
    names.erase("");
    return names;
}

std::string shortNameOf(std::string_view demangled)
{
    constexpr std::string_view anonymous = "(anonymous namespace)";
    std::size_t parameters = demangled.find('(');
    while (parameters != std::string_view::npos &&
           demangled.substr(parameters).starts_with(anonymous))
        parameters = demangled.find('(', parameters + 1);
    return std::string(
        nameBefore(demangled, std::min({parameters, demangled.find("[abi:"), demangled.size()})));
}

std::string excerptOf(std::string_view code)
{
    std::istringstream words{std::string(code)};
    std::string excerpt;
    for (std::string word; words >> word;) {
        if (!excerpt.empty() && excerpt.size() + word.size() >= longestExcerpt)
            return excerpt + " ...";
        excerpt += (excerpt.empty() ? "" : " ") + word;
    }
    return excerpt;
}

} // namespace assay
