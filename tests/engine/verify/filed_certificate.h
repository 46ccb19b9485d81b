// A certificate on disk, with every member filled, over a library of two files.
#pragma once

#include "app/wiring/wiring.h"
#include "engine/verify/verify.h"
#include "model/file/digest.h"
#include "model/format/certificate_file.h"
#include "model/format/json/json_text.h"
#include "model/format/plan_file.h"
#include "tests/support/example_library.h"
#include "tests/support/sample_certificate.h"

namespace assay::test {

struct FiledCertificate {
    FiledCertificate()
    {
        certificate.build->root = library;
        certificate.build->inputs.clear();
        addSource(library / "src/a.c", "int a;\n");
        addSource(library / "include/a.h", "extern int a;\n");
    }

    void addSource(const Path& source, std::string_view text)
    {
        writeFile(source, text);
        certificate.build->inputs.push_back({source, sha256(text)});
        save();
    }

    void save() const { writeFile(file, certificateToJson(certificate)); }
    Json json() const { return Json::parse(readText(file)); }

    Verification verified(VerifyRequest request = {}) const
    {
        if (request.certificate.empty())
            request.certificate = file;
        return verify(request, wireBackends(), {});
    }

    ScratchFolder scratch;
    Path library = scratch / "my lib é";
    Path file = scratch / "sent/a.json";
    Certificate certificate = sampleCertificate(examplePlan());
};

inline std::vector<std::string> subjectsOf(const Verification& result)
{
    std::vector<std::string> subjects;
    subjects.reserve(result.problems.size());
    for (const VerifyProblem& problem : result.problems)
        subjects.push_back(problem.subject);
    return subjects;
}

// All that it says, a line each.
inline std::string wordsIn(const Verification& result)
{
    std::string said;
    for (const AspectCheck& check : result.checks)
        said += inWords(check.account) + "\n";
    for (const VerifyProblem& problem : result.problems)
        said += inWords(problem.message) + "\n";
    for (const Message& note : result.notes)
        said += inWords(note) + "\n";
    return said;
}

using Subjects = std::vector<std::string>;

} // namespace assay::test
