#include "app/cli/verbs/verb.h"

#include "model/message/texts/advice.def"
#include "model/message/texts/auditing.def"
#include "model/message/texts/build_bounds.def"
#include "model/message/texts/campaign_cli.def"
#include "model/message/texts/cli_help.def"
#include "model/message/texts/closed.def"
#include "model/message/texts/cluster.def"
#include "model/message/texts/coverage.def"
#include "model/message/texts/desktop_runs.def"
#include "model/message/texts/devices.def"
#include "model/message/texts/export.def"
#include "model/message/texts/followup.def"
#include "model/message/texts/fuzzers.def"
#include "model/message/texts/graph.def"
#include "model/message/texts/ladder.def"
#include "model/message/texts/lifting.def"
#include "model/message/texts/minimise.def"
#include "model/message/texts/mobile.def"
#include "model/message/texts/patch.def"
#include "model/message/texts/platforms.def"
#include "model/message/texts/statistics.def"
#include "model/message/texts/tool_server.def"
#include "model/message/texts/triage_cli.def"
#include "model/message/texts/verify.def"

namespace assay::cli {

std::vector<Verb> allVerbs()
{
    return {
        {"batch", text::helpBatch(), runBatch},
        {"propose", text::helpPropose(), runPropose},
        {"test-lift", text::helpTestLift(), runTestLift},
        {"app-lift", text::helpAppLift(), runAppLift},
        {"validate", text::helpValidate(), runValidate},
        {"emit", text::helpEmit(), runEmit},
        {"explain", text::helpExplain(), runExplain},
        {"graph", text::helpGraph(), runGraph},
        {"certify", text::helpCertify(), runCertify},
        {"differential", text::helpDifferential(), runDifferential},
        {"verify", text::helpVerify(), runVerify},
        {"diff", text::helpDiff(), runDiff},
        {"keygen", text::helpKeygen(), runKeygen},
        {"sign", text::helpSignVerb(), runSign},
        {"export", text::helpExport(), runExport},
        {"reach", text::helpReach(), runReach},
        {"inputs", text::helpInputsVerb(), runInputs},
        {"fuzzers", text::helpFuzzersVerb(), runFuzzers},
        {"campaign", text::helpCampaignVerb(), runCampaignVerb},
        {"closed", text::helpClosed(), runClosed},
        {"gui", text::helpGuiVerb(), runGui},
        {"gui-fuzz", text::helpGuiFuzzVerb(), runGui},
        {"report", text::helpReport(), runReport},
        {"compare", text::helpCompare(), runCompare},
        {"saturation", text::helpSaturation(), runSaturation},
        {"minimize", text::helpMinimize(), runMinimize},
        {"triage", text::helpTriage(), runTriage},
        {"findings", text::helpFindings(), runFindings},
        {"export-findings", text::helpExportFindings(), runExportFindings},
        {"recheck", text::helpRecheck(), runRecheck},
        {"bisect", text::helpBisect(), runBisect},
        {"debug", text::helpDebug(), runDebug},
        {"patch-check", text::helpPatchCheck(), runPatchCheck},
        {"run-on-device", text::helpRunOnDevice(), runRunOnDevice},
        {"android-app", text::helpAndroidApp(), runAndroidApp},
        {"audit", text::helpAudit(), runAudit},
        {"bounds", text::helpBounds(), runBounds},
        {"targets", text::helpTargets(), runTargets},
        {"fprate", text::helpFprate(), runFprate},
        {"platforms", text::helpPlatformsVerb(), runPlatforms},
        {"gates", text::helpGates(), runGates},
        {"devices", text::helpDevices(), runDevices},
        {"task", text::helpTaskVerb(), runTaskVerb},
        {"mcp", text::helpMcp(), runMcp},
        {"doctor", text::helpDoctor(), runDoctor},
        {"selftest", text::helpSelftest(), runSelftest},
    };
}

} // namespace assay::cli
