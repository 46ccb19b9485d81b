#include "backends/process/viewer.h"

#include "backends/process/own_session.h"

#include <algorithm>
#include <sys/mman.h>
#include <sys/wait.h>

namespace assay {

Viewer::Viewer(std::vector<std::string> arguments) : m_feed(memfd_create("feed", MFD_CLOEXEC))
{
    m_id = startInOwnSession(std::move(arguments), m_feed, "/dev/null");
}

void Viewer::write(std::string_view bytes)
{
    // The file's own offset is the reader's.
    const std::scoped_lock lock(m_mutex);
    m_written +=
        std::max<ssize_t>(0, pwrite(m_feed.number(), bytes.data(), bytes.size(), m_written));
}

bool Viewer::hasFailed() const
{
    siginfo_t ended{};
    waitid(P_PID, static_cast<id_t>(m_id), &ended, WEXITED | WNOHANG | WNOWAIT);
    return ended.si_pid != 0 && ended.si_status != 0;
}

} // namespace assay
