#include "engine/audit/bounds/bounds.h"

#include "app/cli/verbs/verb.h"
#include "model/message/texts/build_bounds.def"

#include <algorithm>
#include <fmt/format.h>

namespace assay::cli {
namespace {

Json boundJson(const Bound& bound)
{
    return {{"setting", bound.setting},
            {"value", bound.value},
            {"file", bound.location.file},
            {"line", bound.location.line},
            {"hides", bound.scope == BoundScope::Fuzzing ? Json(inWords(bound.hides)) : Json()},
            {"fuzzer", bound.fuzzer.empty() ? Json() : Json(bound.fuzzer)}};
}

Json leakJson(const HiddenLeak& leak)
{
    return {{"path", leak.location.file},
            {"line", leak.location.line},
            {"message", inWords(leak.message)},
            {"bound", boundJson(leak.bound)},
            {"named", leak.isNamed}};
}

Json projectJson(const ProjectBounds& project)
{
    const auto& leaks = project.hiddenLeaks;
    return {{"name", project.name},
            {"path", pathJson(project.folder)},
            {"bounds", arrayOf(project.bounds, boundJson)},
            {"build_only", arrayOf(project.buildOnly, boundJson)},
            {"hidden_leaks", leaks ? arrayOf(*leaks, leakJson) : Json()},
            {"harnesses_unjudged", leaks ? Json(project.harnessesUnjudged) : Json()}};
}

void addProject(Page& page, const ProjectBounds& project)
{
    const auto inside = [&](const SourceLocation& location) {
        return Path(location.file).lexically_relative(project.folder).string();
    };
    const auto where = [&](const SourceLocation& location) {
        return fmt::format("{}:{}", inside(location), location.line);
    };
    std::vector<Row> rows;
    const auto addRow = [&](const Bound& bound, const Message& effect, Tone tone) {
        rows.push_back(
            {{where(bound.location)}, {bound.setting + "=" + bound.value, tone}, {effect}});
    };
    for (const Bound& bound : project.bounds)
        addRow(bound,
               bound.fuzzer.empty() ? text::boundsHides(bound.hides)
                                    : text::boundsHidesFor(bound.hides, bound.fuzzer),
               Tone::Caution);
    for (const Bound& bound : project.buildOnly)
        addRow(bound, text::boundsBuildOnly(), Tone::Faint);
    if (rows.empty())
        return;
    page.heading(verbatim(project.name));
    page.table({{}, {}, {}}, std::move(rows), 2);
    for (const HiddenLeak& leak : project.hiddenLeaks.value_or(std::vector<HiddenLeak>())) {
        const SourceLocation& set = leak.bound.location;
        page.line({{where(leak.location), Tone::Bad}, leak.message}, 2);
        page.paragraph(leak.isNamed
                           ? text::boundsLeakHidden(inside(set), set.line)
                           : text::boundsLeakMaybeHidden(inside(set), set.line, leak.bound.fuzzer),
                       4);
    }
    if (project.harnessesUnjudged > 0)
        page.paragraph({text::boundsUnjudged(project.harnessesUnjudged), Tone::Faint}, 2);
}

} // namespace

Answer runBounds(const Invocation& invocation, const Backends& backends, const Job& job)
{
    BoundsRequest request;
    const Take addPath = [&](const std::string& path) { request.paths.emplace_back(path); };
    const Syntax syntax{
        {{"PATH", text::helpBoundsPath(), addPath, Repeats::Yes}},
        {{"--cross-reference", "", text::helpCrossReference(), into(request.crossReference)}}};
    request.jobs = invocation.parse(syntax).jobs;
    if (request.paths.empty())
        throw invocation.missing("PATH");
    const auto [projects, unread] = findBounds(request, backends, job);

    Page page;
    std::size_t bounded = 0;
    std::size_t buildOnly = 0;
    std::size_t leaks = 0;
    for (const ProjectBounds& project : projects) {
        addProject(page, project);
        bounded += project.bounds.empty() ? 0 : 1;
        buildOnly += project.buildOnly.size();
        leaks += project.hiddenLeaks ? project.hiddenLeaks->size() : 0;
    }
    page.gap();
    for (const UnreadFile& file : unread)
        page.paragraph({file.why, Tone::Caution});
    const auto blind = std::ranges::count_if(projects, &ProjectBounds::hidesLeaks);
    page.paragraph(text::boundsSummary(projects.size(), bounded, blind, buildOnly));
    if (blind > 0)
        page.paragraph(request.crossReference ? text::boundsLeakSummary(leaks)
                                              : text::boundsCrossHint());

    const auto unreadJson = [](const UnreadFile& file) {
        return Json{{"file", pathJson(file.file)}, {"reason", inWords(file.why)}};
    };
    return {yesIf(leaks == 0),
            {{"projects", arrayOf(projects, projectJson)}, {"unread", arrayOf(unread, unreadJson)}},
            page};
}

} // namespace assay::cli
