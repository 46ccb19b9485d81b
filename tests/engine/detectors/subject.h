// A library of a few lines with a planted defect, and the certifying of a plan that calls it.
#pragma once

#include "app/wiring/wiring.h"
#include "engine/certify/remedy.h"
#include "engine/certify/rig.h"
#include "tests/support/plan_builder.h"

#include <algorithm>
#include <doctest/doctest.h>

namespace assay::test {

inline const Function take =
    function("int", "take", {{"const char *", "data"}, {"size_t", "size"}, {"int", "mode"}},
             Role::Consume, {claim::Length{"data", "size"}});

inline Step callTake(std::string id = "take", Value mode = value::Number{"0"},
                     const std::string& slice = "in")
{
    return CallBuilder(std::move(id), take,
                       {value::Input{slice}, value::LengthOf{slice}, std::move(mode)});
}

// A statement for the library that only a memory detector notices.
inline const std::string overflow = "{ char *volatile p = malloc(4); p[4] = 1; free(p); }";

struct Subject {
    ScratchFolder folder;
    Backends backends = wireBackends();
    CertifyRequest request{.options = {.project = folder / "project", .jobs = 1},
                           .campaignSeconds = 0,
                           .positiveControl = false};
    Plan& plan = request.plan;
    std::vector<std::string> startingInputs; // which only a campaign runs
    int seeds = 0;

    // `body` is that of take(), in which KEY(c) tests the input's first byte.
    void write(const std::string& body, const std::string& before = {},
               const std::string& name = "lib.c")
    {
        writeFile(folder / "lib.h", "#include <stddef.h>\n" + signatureOf(take) + ";\n");
        writeFile(folder / name, "#include \"lib.h\"\n#include <stdlib.h>\n#include <string.h>\n"
                                 "#define KEY(c) (size > 0 && data[0] == (c))\n"
                                 "static volatile int sink;\n" +
                                     before + "\n" + signatureOf(take) + " {\n" + body +
                                     "\nreturn 0;\n}\n");
        Function declared = take;
        declared.header = "lib.h";
        plan = PlanBuilder()
                   .target({.name = "lib",
                            .publicHeaders = {"lib.h"},
                            .includeDirs = {folder.path()},
                            .sources = {folder / name},
                            .seedDirs = {folder / "seeds"}})
                   .declare({declared})
                   .input("in", SliceKind::Bytes)
                   .body({callTake()});
        seed("plain");
    }

    void seed(const std::string& bytes)
    {
        writeFile(folder / "seeds" / std::to_string(++seeds), bytes);
    }

    // With the canaries and the library's inspection, but no interpreter to build for D11.
    Certificate certified() const { return run(true); }

    // No further than the campaign.
    Certificate measured() const { return run(false); }

    void close(const Certificate& certificate, const std::string& id)
    {
        const auto spot = std::ranges::find(certificate.cannotFind, id, &BlindSpot::id);
        REQUIRE(spot != certificate.cannotFind.end());
        REQUIRE(spot->remedy);
        request = withRemedy(request, certificate, *spot->remedy);
    }

private:
    Certificate run(bool costlyGates) const
    {
        Backends used = backends;
        used.interpreter = nullptr;
        const auto project = used.openProject(request.options.project, OpenMode::CreateIfMissing);
        const Rig rig(plan.target, plan.knobs, {}, request.options, used, *project, {});
        CertifyOptions options{.campaignSeconds = request.campaignSeconds,
                               .startingInputs = startingInputs};
        options.costlyGates = costlyGates;
        options.positiveControl = request.positiveControl;
        options.profiles = request.profiles;
        return rig.certify(plan, options, {}).certificate;
    }
};

inline const BlindSpot* entry(const Certificate& certificate, const std::string& id)
{
    const auto spot = std::ranges::find(certificate.cannotFind, id, &BlindSpot::id);
    return spot == certificate.cannotFind.end() ? nullptr : &*spot;
}

inline const DetectorCheck& checkOf(const Certificate& certificate, Detector detector)
{
    return certificate.build.value().detectors.at(static_cast<std::size_t>(detector));
}

inline bool reports(const Certificate& certificate, const std::string& kind)
{
    return std::ranges::count(certificate.faults, kind, &Fault::kind) > 0;
}

inline bool says(const Message& message, const std::string& part)
{
    return inWords(message).find(part) != std::string::npos;
}

// The harness ran and missed the defect while the entry was listed, and found it once it was not.
inline void checkTruth(const std::string& id, const Certificate& limited, const Certificate& lifted,
                       const std::string& kind = "heap-buffer-overflow")
{
    CAPTURE(id);
    CHECK(limited.platforms.at(0).inputsRun > 0);
    CHECK(entry(limited, id));
    CHECK_FALSE(reports(limited, kind));
    CHECK(reports(lifted, kind));
    CHECK_FALSE(entry(lifted, id));
}

} // namespace assay::test
