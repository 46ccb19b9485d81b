#include "engine/patch/stored_checks.h"

#include "model/format/finding_form.h"
#include "model/format/function_form.h"
#include "model/format/json/versioned.h"
#include "model/format/message_form.h"
#include "model/message/error.h"
#include "model/message/texts/files.def"
#include "model/message/texts/patch.def"

#include <charconv>

namespace assay {

constexpr FileKind patchCheckKind{"assay-patch-check", 1};

static void mapFields(Fields& fields, DiffLine& line)
{
    fields.required("change", line.change);
    fields.optional("before", line.before);
    fields.optional("after", line.after);
    fields.required("text", line.text);
}

static void mapFields(Fields& fields, Hunk& hunk)
{
    fields.required("heading", hunk.heading);
    fields.required("lines", hunk.lines);
}

static void mapFields(Fields& fields, ChangedFile& file)
{
    fields.optional("before", file.before);
    fields.optional("after", file.after);
    fields.required("hunks", file.hunks);
}

static void mapFields(Fields& fields, LinesRun& lines)
{
    fields.required("run", lines.run);
    fields.required("total", lines.total);
}

static void mapFields(Fields& fields, RegionFunction& function)
{
    fields.required("name", function.name);
    fields.required("location", function.location);
    fields.required("role", function.role);
    fields.required("depth", function.depth);
    fields.optional("entry_point", function.isEntryPoint);
    fields.optional("added", function.isAdded);
    fields.optional("callees", function.callees);
    fields.optional("before", function.before);
    fields.optional("after", function.after);
}

static void mapFields(Fields& fields, FuzzingEffort& effort)
{
    fields.required("seconds", effort.seconds);
    fields.required("executions", effort.executions);
}

static void mapFields(Fields& fields, HarnessAttempt& attempt)
{
    fields.required("name", attempt.name);
    fields.required("producer", attempt.producer);
    fields.required("outcome", attempt.outcome);
    fields.optional("reasons", attempt.reasons);
    fields.optional("harness", attempt.harness);
    fields.optional("plan", attempt.plan);
    fields.optional("certificate", attempt.certificate);
    fields.optional("plan_id", attempt.planId);
    fields.optional("before", attempt.before);
    fields.optional("after", attempt.after);
}

static void mapFields(Fields& fields, PatchFault& fault)
{
    fields.required("fate", fault.fate);
    fields.optional("witness", fault.isWitness);
    mapMessage(fields, "why", "why_parts", fault.why);
    fields.required("attempt", fault.attempt);
    fields.required("input", fault.input);
    fields.optional("minimised", fault.isMinimised);
    fields.optional("before", fault.before);
    fields.optional("after", fault.after);
    fields.required("inputs_before", fault.inputsBefore);
    fields.required("inputs_after", fault.inputsAfter);
}

static void mapFields(Fields& fields, PatchCheck& check)
{
    fields.required("target", check.target);
    fields.required("patch", check.patch);
    fields.required("root", check.root);
    fields.required("command", check.command);
    fields.required("created_at", check.createdAt);
    fields.required("seconds", check.seconds);
    fields.required("verdict", check.verdict);
    mapMessage(fields, "why", "why_parts", check.why);
    fields.required("diff", check.diff);
    fields.required("region", check.region);
    fields.required("attempts", check.attempts);
    fields.required("faults", check.faults);
    fields.required("not_exercised", check.notExercised);
    fields.required("remarks", check.remarks);
    fields.required("report", check.report);
}

namespace {

namespace fs = std::filesystem;

Path checkFile(const Path& project, std::int64_t id)
{
    return patchCheckFolder(project, id) / "check.json";
}

std::vector<std::int64_t> idsOfFolders(const Path& project)
{
    std::vector<std::int64_t> ids;
    std::error_code none;
    for (const fs::directory_entry& entry : fs::directory_iterator(project / "patches", none)) {
        const std::string name = entry.path().filename();
        std::int64_t id = 0;
        std::from_chars(name.data(), name.data() + name.size(), id);
        if (name == std::to_string(id))
            ids.push_back(id);
    }
    std::ranges::sort(ids, std::greater());
    return ids;
}

std::vector<std::string*> filesNamedBy(PatchCheck& check)
{
    std::vector<std::string*> files{&check.report};
    for (HarnessAttempt& attempt : check.attempts)
        files.insert(files.end(), {&attempt.harness, &attempt.plan, &attempt.certificate});
    for (PatchFault& fault : check.faults)
        files.push_back(&fault.input);
    std::erase_if(files, [](const std::string* file) { return file->empty(); });
    return files;
}

// Readers index with these, so a file that was edited must not lead them astray.
void requireSoundPositions(const PatchCheck& check, const JsonNode& root)
{
    const auto require = [&](int position, std::ptrdiff_t size) {
        if (position < 0 || position >= size)
            root.fail(text::patchBadPosition(position));
    };
    for (const RegionFunction& function : check.region) {
        for (const int callee : function.callees)
            require(callee, std::ssize(check.region));
    }
    for (const PatchFault& fault : check.faults)
        require(fault.attempt, std::ssize(check.attempts));
}

} // namespace

std::vector<std::int64_t> patchChecksIn(const Path& project)
{
    std::vector<std::int64_t> ids = idsOfFolders(project);
    std::erase_if(ids, [&](std::int64_t id) { return !isThere(checkFile(project, id)); });
    return ids;
}

PatchCheck loadPatchCheck(const Path& project, std::int64_t id)
{
    const Path file = checkFile(project, id);
    const std::string text = readText(file);
    const JsonDocument document(text, file);
    auto check = readVersioned<PatchCheck>(patchCheckKind, document);
    requireSoundPositions(check, document.root());
    check.id = id;
    for (std::string* named : filesNamedBy(check))
        *named = absolutePath(file.parent_path() / *named);
    return check;
}

Path patchCheckFolder(const Path& project, std::int64_t id)
{
    return absolutePath(project) / "patches" / std::to_string(id);
}

std::int64_t reservePatchCheck(const Path& project)
{
    makeFolder(project / "patches");
    const std::vector<std::int64_t> taken = idsOfFolders(project);
    for (std::int64_t id = taken.empty() ? 1 : taken.front() + 1;; ++id) {
        const Path folder = patchCheckFolder(project, id);
        std::error_code problem;
        if (fs::create_directory(folder, problem))
            return id;
        if (problem)
            throw Error(ErrorKind::CannotRun, text::fileUnwritable(folder, problem.message()));
    }
}

void savePatchCheck(PatchCheck check, const Path& project)
{
    const Path file = checkFile(project, check.id);
    for (std::string* named : filesNamedBy(check))
        *named = Path(*named).lexically_relative(file.parent_path());
    writeFile(file, writeVersioned(patchCheckKind, check));
}

} // namespace assay
