#include "backends/toolchain/depfile.h"

namespace assay {

std::vector<std::string> prerequisitesIn(std::string_view rule)
{
    std::vector<std::string> files(1);
    for (std::size_t at = rule.find(':') + 1; at < rule.size() && rule[at] != '\n'; ++at) {
        const std::string_view pair = rule.substr(at, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$")
            files.back() += rule[++at];
        else if (pair == "\\\n")
            ++at;
        else if (rule[at] == ' ')
            files.emplace_back();
        else
            files.back() += rule[at];
    }
    std::erase(files, "");
    return files;
}

} // namespace assay
