#include "engine/minimise/fed_run.h"

#include "engine/minimise/live_feed.h"
#include "model/message/texts/minimise.def"

namespace assay {

MinimisedFile minimiseWithFeed(const MinimiseRequest& request, const Backends& backends,
                               const Job& job, const MonitorFeed& feed,
                               const std::function<void(const Message&)>& onWarning)
{
    MinimiseWatcher watcher;
    watcher.onNode = [&](const TreeNode& node) { feed.write(feedOf(node)); };
    watcher.onWarning = [&](const Message& warning) {
        feed.write(feedOfWarning(feed.inWords(warning)));
        if (onWarning)
            onWarning(warning);
    };
    feed.write(feedOpening(feed.inWords(
        text::minimiseTitle(request.input.filename(), request.script.file.filename()))));
    try {
        MinimisedFile result = minimiseFile(request, backends, job, watcher);
        std::string words = feed.inWords(summaryOf(result));
        for (const Message& warning : result.warnings)
            words += " " + feed.inWords(warning);
        const bool isClean = !result.stopped && result.warnings.empty();
        feed.write(feedOfEnd(isClean ? RunEnd::Done : RunEnd::Caution, words));
        return result;
    } catch (const Error& error) {
        feed.write(feedOfEnd(RunEnd::Failure, feed.inWords(error.message())));
        throw;
    }
}

} // namespace assay
