#include "engine/triage/review.h"

#include "engine/triage/grouping.h"
#include "model/message/error.h"
#include "model/message/texts/triage.def"

#include <algorithm>
#include <cstdlib>

namespace assay {
namespace {

bool isBlank(const std::string& said)
{
    return said.find_first_not_of(" \t\r\n") == std::string::npos;
}

} // namespace

Finding addNote(FindingStore& store, FindingId id, const std::string& note,
                const std::string& author)
{
    if (isBlank(note))
        throw Error(ErrorKind::BadInput, text::noteEmpty());
    return store.update(
        id, [&](Finding& finding) { finding.notes.push_back({note, author, timeNow()}); });
}

Finding setStatus(FindingStore& store, FindingId id, FindingStatus status)
{
    return store.update(id, [&](Finding& finding) { finding.status = status; });
}

Finding overrideVerdict(FindingStore& store, FindingId id, std::optional<FindingOverride> verdict)
{
    if (verdict) {
        const int rung = verdict->rung.value_or(0);
        if ((!verdict->rung && !verdict->blame) || rung < 0 || rung > topRung ||
            isBlank(verdict->reason))
            throw Error(ErrorKind::BadInput, text::overrideIncomplete());
        verdict->at = timeNow();
    }
    return store.update(id, [&](Finding& finding) { finding.overridden = verdict; });
}

void addIgnoredFrames(FindingStore& store, const IgnoredFrames& patterns)
{
    IgnoredFrames frames = store.ignoredFrames();
    const std::size_t before = frames.size();
    for (const std::string& pattern : patterns) {
        if (!isBlank(pattern) && std::ranges::count(frames, pattern) == 0)
            frames.push_back(pattern);
    }
    if (frames.size() != before)
        ignoreFrames(store, frames);
}

void removeIgnoredFrames(FindingStore& store, const IgnoredFrames& patterns)
{
    IgnoredFrames frames = store.ignoredFrames();
    for (const std::string& pattern : patterns) {
        if (std::erase(frames, pattern) == 0)
            throw Error(ErrorKind::BadInput, text::frameNotIgnored(pattern));
    }
    ignoreFrames(store, frames);
}

std::string userName()
{
    for (const char* variable : {"USER", "LOGNAME"}) {
        if (const char* name = std::getenv(variable))
            return name;
    }
    return {};
}

} // namespace assay
