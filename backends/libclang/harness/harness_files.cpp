#include "backends/libclang/harness/harness_files.h"

#include "backends/libclang/harness/code_reader.h"
#include "backends/libclang/harness/stand_ins.h"

#include <fmt/format.h>

namespace assay::libclang {
namespace {

constexpr int mostParses = 9;

std::vector<std::string> missingHeadersOf(const HarnessUnit& unit, const StandardHeaders& standard)
{
    std::vector<std::string> missing;
    for (const Complaint& error : unit.errors()) {
        const std::string name = error.quoted();
        const auto isIt = [&](const std::string& file) { return file.ends_with("/" + name); };
        if (error.says("file not found") && std::ranges::count(missing, name) == 0 &&
            std::ranges::none_of(standard.files, isIt))
            missing.push_back(name);
    }
    return missing;
}

// Why an entry point that is written with a body did not come out as one.
std::string troubleWithEntry(HarnessUnit& unit)
{
    const Words& words = unit.ownFiles().front();
    for (int at = 0; at < words.size(); ++at) {
        if (words[at].text != parsed::entryName || words[at + 1].text != "(")
            continue;
        const int closer = words.closerOf(at + 1);
        if (closer >= 0 && words[closer + 1].text != "{")
            continue;
        const auto error = std::ranges::find_if(unit.errors(), &Complaint::isOfSyntax);
        return error == unit.errors().end()
                   ? fmt::format("{}: the preprocessor leaves it out", words[at].line)
                   : fmt::format("{}: {}", error->place.line, error->message);
    }
    return {};
}

// Past a bracket that is never closed, nothing that clang makes of the rest can be trusted.
std::string troubleWithBrackets(const HarnessUnit& unit)
{
    for (const Complaint& error : unit.errors()) {
        const Words* words = unit.wordsOf(error.place.file);
        if (words && error.says("expected '}'") && words->from(error.place.offset) >= words->size())
            return fmt::format("{}: {}", error.place.line, error.message);
    }
    return {};
}

} // namespace

const StandardHeaders& HarnessFiles::standardFor(const HarnessSource& source)
{
    const auto [known, isNew] = m_standard.try_emplace({source.isCxx, source.flags});
    if (isNew)
        known->second =
            precompileStandardHeaders(source, m_folder / fmt::format("{}.pch", m_standard.size()));
    return known->second;
}

parsed::File HarnessFiles::read(const HarnessSource& source)
{
    const StandardHeaders& standard = standardFor(source);
    StandIns standIns(source);
    for (int parses = 1;; ++parses) {
        HarnessUnit unit(source, standard, standIns.texts());
        if (!unit.handle())
            return {.firstError = "1: clang does not accept this file or these flags"};
        if (parses < mostParses && standIns.learnFrom(unit))
            continue;
        if (std::string trouble = troubleWithBrackets(unit); !trouble.empty())
            return {.firstError = std::move(trouble)};
        parsed::File file = CodeReader(unit, source.isCxx).read();
        file.missingHeaders = missingHeadersOf(unit, standard);
        if (file.entry < 0)
            file.firstError = troubleWithEntry(unit);
        return file;
    }
}

} // namespace assay::libclang
