#include "engine/detectors/inspection.h"

#include "engine/control/site_reader.h"
#include "engine/detectors/sanitizer_signs.h"
#include "engine/jobs/parallel.h"
#include "model/message/texts/detectors.def"
#include "model/verdict/wording.h"

#include <algorithm>
#include <set>

namespace assay {
namespace {

std::string fileName(const std::string& path)
{
    return Path(path).filename();
}

bool hasSymbol(const std::vector<Symbol>& symbols, std::string_view prefix)
{
    return std::ranges::any_of(symbols,
                               [&](const Symbol& each) { return each.name.starts_with(prefix); });
}

bool isInstalled(const FileDigest& header)
{
    return header.path.starts_with("/usr/include/");
}

Exhibit inSource(Message what, const std::string& source)
{
    return {.what = std::move(what), .location = SourceLocation{source, 1}};
}

void addNew(std::vector<Exhibit>& exhibits, const std::vector<Exhibit>& more)
{
    for (const Exhibit& exhibit : more) {
        if (std::ranges::count(exhibits, exhibit) == 0)
            exhibits.push_back(exhibit);
    }
}

std::vector<std::string> flagsOfEverySource(const Target& target)
{
    std::vector<std::string> flags = target.cflags;
    for (const auto& [source, own] : target.sourceFlags)
        flags.insert(flags.end(), own.begin(), own.end());
    return flags;
}

} // namespace

UnseenCode unseenCodeOf(const BuiltLibrary& library, const Backends& backends, int workers,
                        const std::stop_token& stop)
{
    std::vector<std::string> sources = library.target.sources;
    std::erase_if(sources,
                  [&](const auto& each) { return !backends.siteReader || isAssembly(each); });
    std::vector<UnseenCode> parts(sources.size());
    inParallel(sources.size(), workers, stop, [&](std::size_t at, const std::stop_token& over) {
        parts[at] = backends.siteReader->readUnseenCode(library, sources[at], over);
    });
    UnseenCode whole;
    for (const UnseenCode& part : parts)
        whole.add(part);
    return whole;
}

Inspection::Inspection(const Plan& plan, const BuiltLibrary& library, const Program& program,
                       const Backends& backends, int workers, const std::stop_token& stop)
    : m_plan(plan),
      m_symbols(backends.toolchain->symbolsBySource(library, stop)),
      m_harnessSymbols(backends.toolchain->symbols(program.harnessObject, stop)),
      m_hasOwnHeaders(!std::ranges::all_of(program.inputs, isInstalled))
{
    m_symbols.resize(plan.target.sources.size());
    try {
        m_unseen = unseenCodeOf(library, backends, workers, stop);
    } catch (const Error& error) {
        m_whyUnread = error.message();
    }
    if (!m_unseen.unread.empty())
        m_whyUnread = text::unreadSources(m_unseen.unread.size(), fileName(m_unseen.unread[0]));
    if (!backends.siteReader)
        m_whyUnread = text::unreadWithoutParser();
    if (!library.archive)
        m_whyUnread = text::unreadWithoutSources();
}

LibrarySight Inspection::sight() const
{
    LibrarySight sight{
        .isPrebuilt = isPrebuilt(), .whyUnread = m_whyUnread, .foreignCode = foreignCode()};
    for (const SkippedLines& lines : m_unseen.compiledOut())
        sight.compiledOut.push_back(
            {.what = text::skippedLines(lines.directive, lines.last - lines.first - 1),
             .function = lines.function,
             .location = SourceLocation{lines.file, lines.first}});
    return sight;
}

void Inspection::judge(DetectorCheck& check, LibrarySight& sight) const
{
    const std::vector<Exhibit> settings = overrides(check.detector);
    addNew(sight.overrides, settings);
    if (!settings.empty())
        check.account = text::detectorAlso(check.account, text::detectorSet(settings[0].what));
    if (markOfInstrumented(check.detector).empty())
        return;
    if (const auto flag = overriddenFlag(check.detector))
        check.account = text::detectorAlso(check.account, text::detectorFlagOverridden(*flag));

    const std::vector<Exhibit> gaps = unchecked(check.detector);
    addNew(sight.unchecked, gaps);
    const auto isMarked = [&](const std::vector<Symbol>& symbols) {
        return hasSymbol(symbols, markOfInstrumented(check.detector));
    };
    if (isPrebuilt() || !gaps.empty())
        check.libraryInstrumented = false;
    else if (!m_whyUnread && std::ranges::any_of(m_symbols, isMarked))
        check.libraryInstrumented = true;
}

std::optional<Message> Inspection::foreignCode() const
{
    const Target& target = m_plan.target;
    if (isPrebuilt())
        return text::foreignPrebuilt();
    if (const auto word = std::ranges::find_if(target.linkLibs, linksForeignCode);
        word != target.linkLibs.end())
        return verbatim(fileName(*word));
    if (const auto source = std::ranges::find_if(target.sources, isAssembly);
        source != target.sources.end())
        return verbatim(fileName(*source));
    const auto usesCxxLibrary = [](const std::vector<Symbol>& symbols) {
        return std::ranges::any_of(symbols, isCallIntoCxxLibrary);
    };
    if (usesCxxLibrary(m_harnessSymbols) || std::ranges::any_of(m_symbols, usesCxxLibrary))
        return text::foreignCxxLibrary();
    return std::nullopt;
}

bool Inspection::isPrebuilt() const
{
    const Target& target = m_plan.target;
    return target.sources.empty() && (!m_hasOwnHeaders || !calledElsewhere().empty() ||
                                      std::ranges::any_of(target.linkLibs, linksForeignCode));
}

std::vector<Exhibit> Inspection::unchecked(Detector detector) const
{
    if (isPrebuilt())
        return {};
    const Target& target = m_plan.target;
    const Message title = wording::of(detector);
    std::vector<Exhibit> found = calledElsewhere();
    for (std::size_t at = 0; at < target.sources.size(); ++at) {
        // UndefinedBehaviorSanitizer leaves no mark on a source that has nothing for it to check.
        const std::string& source = target.sources[at];
        const bool isMarked = hasSymbol(m_symbols[at], markOfInstrumented(detector));
        if (isAssembly(source))
            found.push_back(inSource(text::uncheckedAssembly(), source));
        else if (!isMarked && detector != Detector::Undefined && !m_symbols[at].empty())
            found.push_back(inSource(text::uncheckedSource(title), source));
    }
    for (const ExemptFunction& function : m_unseen.exempt) {
        if (exemptsFrom(detector, function.sanitizer))
            found.push_back({.what = text::uncheckedFunction(title),
                             .function = function.name,
                             .location = SourceLocation{function.file, function.line}});
    }
    for (const std::string& flag : flagsOfEverySource(target)) {
        if (mayWeaken(detector, flag))
            found.push_back({.what = text::uncheckedByFlag(flag)});
    }
    for (const std::string& word : target.linkLibs) {
        if (linksForeignCode(word))
            found.push_back({.what = text::uncheckedLinked(fileName(word))});
    }
    return found;
}

// The functions that the plan calls and that neither the sources nor the harness define.
std::vector<Exhibit> Inspection::calledElsewhere() const
{
    std::set<std::string> wanted;
    for (const Symbol& symbol : m_harnessSymbols) {
        if (!symbol.address)
            wanted.insert(symbol.name);
    }
    for (const std::vector<Symbol>& symbols : m_symbols) {
        for (const Symbol& symbol : symbols) {
            if (symbol.address)
                wanted.erase(symbol.name);
        }
    }
    std::vector<Exhibit> found;
    for (const Step* step : m_plan.calls()) {
        const Function* function = m_plan.function(step->call()->function);
        if (function == nullptr || function->symbol == "free")
            continue;
        if (wanted.erase(function->linkName.empty() ? function->symbol : function->linkName) > 0)
            found.push_back({.what = text::uncheckedElsewhere(),
                             .function = function->symbol,
                             .place = {PlaceKind::Step, step->id}});
    }
    return found;
}

std::vector<Exhibit> Inspection::overrides(Detector detector) const
{
    std::vector<Exhibit> found;
    for (std::size_t at = 0; at < m_symbols.size(); ++at) {
        for (const Symbol& symbol : m_symbols[at]) {
            if (isSettingOf(detector, symbol.name))
                found.push_back(inSource(verbatim(symbol.name), m_plan.target.sources[at]));
        }
    }
    return found;
}

// Assay's flags come last and so undo it, but another build of the same sources would obey it.
std::optional<std::string> Inspection::overriddenFlag(Detector detector) const
{
    for (const std::string& flag : flagsOfEverySource(m_plan.target)) {
        if (switchesOff(detector, flag))
            return flag;
    }
    return std::nullopt;
}

} // namespace assay
