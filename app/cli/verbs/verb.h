// The verbs of the command. A new one is a file in this folder, and a line here and in verb.cpp.
#pragma once

#include "app/cli/output/json.h"
#include "app/cli/syntax/invocation.h"
#include "engine/backends.h"
#include "engine/jobs/job.h"
#include "model/text/page.h"

namespace assay::cli {

enum class Exit { Yes, No, BadInput, CannotRun };

inline Exit yesIf(bool evidenceSaysYes)
{
    return evidenceSaysYes ? Exit::Yes : Exit::No;
}

// What a verb found, for a script and for a person. A verb prints nothing itself.
struct Answer {
    Exit exit = Exit::Yes;
    Json json;
    Page page;
};

struct Verb {
    std::string name;
    Message summary;
    Answer (*run)(const Invocation&, const Backends&, const Job&);
};

std::vector<Verb> allVerbs();

Answer runAndroidApp(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runAppLift(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runAudit(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runBatch(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runBisect(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runBounds(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runCampaignVerb(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runCertify(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runClosed(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runCompare(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runDebug(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runDevices(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runDiff(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runDifferential(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runDoctor(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runEmit(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runExplain(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runExport(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runExportFindings(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runFindings(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runFprate(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runFuzzers(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runGates(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runGraph(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runGui(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runInputs(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runKeygen(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runMcp(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runMinimize(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runPatchCheck(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runPlatforms(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runPropose(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runReach(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runRecheck(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runReport(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runRunOnDevice(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runSaturation(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runSelftest(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runSign(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runTargets(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runTaskVerb(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runTestLift(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runTriage(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runValidate(const Invocation& invocation, const Backends& backends, const Job& job);
Answer runVerify(const Invocation& invocation, const Backends& backends, const Job& job);

} // namespace assay::cli
