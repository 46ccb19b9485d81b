#include "engine/campaign/pairing.h"

#include "engine/cluster/cluster.h"
#include "engine/fuzzers/catalogue.h"
#include "engine/fuzzers/language_fit.h"
#include "model/message/texts/java_tools.def"

#include <set>

namespace assay {
namespace {

bool isJvmSubject(const CampaignSubject* subject)
{
    return isJvm(subject->origin.target);
}

std::vector<const CampaignSubject*> subjectsAllowedTo(const CampaignFuzzer& fuzzer,
                                                      const StoredCampaign& campaign)
{
    std::vector<const CampaignSubject*> allowed;
    for (const CampaignSubject& subject : campaign.subjects) {
        const std::vector<std::string>& names = fuzzer.allowedTargets;
        if (names.empty() || std::ranges::count(names, subject.name) > 0)
            allowed.push_back(&subject);
    }
    return allowed;
}

void becomeJazzer(CampaignFuzzer& fuzzer, StoredCampaign& campaign)
{
    const bool isNameFree =
        std::ranges::count(campaign.spec.fuzzers, "jazzer", &CampaignFuzzer::id) == 0;
    if (fuzzer.parent.empty() && isNameFree)
        fuzzer.id = "jazzer";
    else
        fuzzer.parent = "jazzer";
    campaign.remarks.push_back(text::campaignLibFuzzerIsJazzer());
}

} // namespace

void pairFuzzersWithSubjects(StoredCampaign& campaign, std::span<const FuzzerDefinition> known)
{
    const std::string& device = campaign.spec.device;
    std::map<std::string, Message> refusals; // by subject
    std::set<std::string> paired;
    for (CampaignFuzzer& fuzzer : campaign.spec.fuzzers) {
        if (!fuzzer.replayTrials.empty())
            continue;
        const auto allowed = subjectsAllowedTo(fuzzer, campaign);
        if (std::ranges::any_of(allowed, isJvmSubject) && !device.empty() && !namesCluster(device))
            throw Error(ErrorKind::CannotRun, text::jvmOnlyOnThisMachine(device));
        if (!allowed.empty() && std::ranges::all_of(allowed, isJvmSubject) &&
            requireFuzzer(known, fuzzer.base()).name == "libfuzzer")
            becomeJazzer(fuzzer, campaign);

        const FuzzerDefinition& definition = requireFuzzer(known, fuzzer.base());
        std::vector<std::string> fitting;
        for (const CampaignSubject* subject : allowed) {
            if (const auto why = whyUnfit(definition, subject->origin.target)) {
                refusals[subject->name] = *why;
                campaign.remarks.push_back(*why);
            } else {
                fitting.push_back(subject->name);
            }
        }
        if (fitting.empty() && !allowed.empty())
            throw Error(ErrorKind::BadInput, campaign.remarks.back());
        paired.insert(fitting.begin(), fitting.end());
        if (fitting.size() < allowed.size())
            fuzzer.allowedTargets = std::move(fitting);
    }
    for (const auto& [subject, why] : refusals) {
        if (!paired.contains(subject))
            throw Error(ErrorKind::BadInput, why);
    }
}

} // namespace assay
