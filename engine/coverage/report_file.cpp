#include "engine/coverage/report_file.h"

#include "engine/project/file_name.h"
#include "model/format/function_form.h"
#include "model/format/json/versioned.h"
#include "model/format/message_form.h"

namespace assay {

constexpr FileKind reachKind{"assay-reach", 1};
constexpr FileKind coverageKind{"assay-coverage", 1};

static void mapFields(Fields& fields, FileDigest& file)
{
    fields.required("path", file.path);
    fields.required("sha256", file.sha256);
}

static void mapFields(Fields& fields, Provenance& provenance)
{
    fields.required("key", provenance.key);
    fields.required("inputs", provenance.inputs);
}

static void mapFields(Fields& fields, Export& exported)
{
    fields.required("function", exported.function);
    fields.required("status", exported.status);
    mapMessage(fields, "why", "why_parts", exported.why);
    fields.optional("location", exported.location);
    fields.optional("statements", exported.statements);
}

static void mapFields(Fields& fields, Reach& reach)
{
    fields.required("provenance", reach.provenance);
    fields.required("basis", reach.basis);
    fields.required("plans", reach.plans);
    fields.required("exports", reach.exports);
}

static void mapFields(Fields& fields, Share& share)
{
    fields.required("covered", share.covered);
    fields.required("total", share.total);
}

static void mapFields(Fields& fields, FunctionCoverage& function)
{
    fields.required("name", function.name);
    fields.required("location", function.location);
    fields.required("calls", function.calls);
    fields.required("lines", function.lines);
    fields.required("regions", function.regions);
    fields.required("branches", function.branches);
}

static void mapFields(Fields& fields, LineCoverage& line)
{
    fields.required("line", line.line);
    fields.required("count", line.count);
    fields.optional("partial", line.isPartial);
}

static void mapFields(Fields& fields, FileCoverage& file)
{
    fields.required("path", file.path);
    fields.required("lines", file.lines);
}

static void mapFields(Fields& fields, Blocker& blocker)
{
    fields.required("location", blocker.location);
    fields.required("function", blocker.function);
    mapMessage(fields, "what", "what_parts", blocker.what);
    fields.required("times_reached", blocker.timesReached);
    fields.required("lines_in_arm", blocker.linesInArm);
    fields.required("lines_behind", blocker.linesBehind);
    fields.optional("functions", blocker.functions);
}

static void mapFields(Fields& fields, Coverage& coverage)
{
    fields.required("provenance", coverage.provenance);
    fields.required("harnesses", coverage.harnesses);
    fields.required("inputs", coverage.inputs);
    fields.required("inputs_cut_short", coverage.inputsCutShort);
    fields.required("export_calls", coverage.exportCalls);
    fields.required("blockers", coverage.blockers);
    fields.required("functions", coverage.functions);
    fields.required("files", coverage.files);
}

namespace {

template <class Result>
std::optional<Result> load(const FileKind& kind, const Path& file)
{
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored))
        return std::nullopt;
    const std::string text = readText(file);
    return readVersioned<Result>(kind, JsonDocument(text, file));
}

} // namespace

Path reachFile(const Path& project, std::string_view target)
{
    return project / "coverage" / safeFileName(target) / "reach.json";
}

Path coverageFile(const Path& project, std::string_view target)
{
    return reachFile(project, target).replace_filename("coverage.json");
}

void saveReach(const Reach& reach, const Path& file)
{
    writeFile(file, writeVersioned(reachKind, reach));
}

void saveCoverage(const Coverage& coverage, const Path& file)
{
    writeFile(file, writeVersioned(coverageKind, coverage));
}

std::optional<Reach> loadReach(const Path& file)
{
    return load<Reach>(reachKind, file);
}

std::optional<Coverage> loadCoverage(const Path& file)
{
    return load<Coverage>(coverageKind, file);
}

} // namespace assay
