#include "backends/process/process_detacher.h"

#include "backends/process/own_session.h"
#include "backends/process/process.h"

#include <sys/wait.h>
#include <thread>

namespace assay {

void ProcessDetacher::startAssay(const std::vector<std::string>& arguments, const Path& log) const
{
    std::vector<std::string> words{companionProgram("assay")};
    words.insert(words.end(), arguments.begin(), arguments.end());
    const pid_t id = startInOwnSession(std::move(words), Descriptor(), log);

    // So that it leaves no zombie if it ends first.
    std::thread([id] { waitpid(id, nullptr, 0); }).detach();
}

} // namespace assay
