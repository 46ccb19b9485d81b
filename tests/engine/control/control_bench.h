// A library that a test writes, on a rig, with a corpus that the test chooses in place of a
// campaign.
#pragma once

#include "app/wiring/wiring.h"
#include "tests/support/trap_library.h"

#include <set>

namespace assay::test {

class ControlBench {
public:
    ControlBench(const std::string& sourceName, const std::string& header,
                 const std::string& source, Backends backends = wireBackends())
        : m_backends(std::move(backends))
    {
        m_backends.interpreter.reset(); // D11 would take longer than the gates under test
        const Path home = m_folder / "the café";
        writeFile(home / "sample.h", "#include <stddef.h>\n" + header);
        writeFile(home / sourceName, source);
        m_target = {.name = "sample",
                    .language = sourceName.ends_with(".c") ? Language::C : Language::Cxx,
                    .publicHeaders = {"sample.h"},
                    .includeDirs = {home},
                    .sources = {home / sourceName}};
        m_project = m_backends.openProject(m_folder / "project", OpenMode::CreateIfMissing);
    }

    // It hands the input to `int reader(const char *data, size_t size)`.
    Plan plan(const std::string& reader, bool isInline = false) const
    {
        Function called =
            function("int", reader, {{"const char *", "data"}, {"size_t", "size"}}, Role::Consume);
        called.isInline = isInline;
        return PlanBuilder()
            .target(m_target)
            .declare({called})
            .input("in", SliceKind::Bytes)
            .body({CallBuilder("call", called, {value::Input{"in"}, value::LengthOf{"in"}})});
    }

    Certified run(const Plan& plan, std::vector<std::string> corpus,
                  CertifyOptions options = {.campaignSeconds = 0})
    {
        if (!m_rig || m_rigTarget != plan.target)
            m_rig.emplace(plan.target, plan.knobs, std::vector<std::string>(), RunOptions(),
                          m_backends, *m_project, Job());
        m_rigTarget = plan.target;
        options.force = true;
        options.startingInputs = std::move(corpus);
        return m_rig->certify(plan, options, {});
    }

    void forgetBuilds() { m_rig.reset(); }
    Path cacheFolder() const { return m_project->cacheFolder(); }

private:
    ScratchFolder m_folder;
    Backends m_backends;
    Target m_target;
    Target m_rigTarget;
    std::shared_ptr<Project> m_project;
    std::optional<Rig> m_rig;
};

// Those of a gate's list that are in one function, as "outcome: words".
inline std::multiset<std::string> exhibitsIn(const Certified& run, Gate gate, std::string_view key,
                                             std::string_view function)
{
    std::multiset<std::string> found;
    for (const ExhibitList& list : gateOf(run, gate).lists()) {
        for (const Exhibit& exhibit : list.exhibits) {
            if (list.key == key && exhibit.function == function)
                found.insert(std::string(wordFor(exhibit.outcome)) + ": " + inWords(exhibit.what));
        }
    }
    return found;
}

} // namespace assay::test
