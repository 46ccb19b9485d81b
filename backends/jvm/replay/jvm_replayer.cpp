#include "backends/jvm/replay/jvm_replayer.h"

#include "backends/jvm/replay/jvm_session.h"
#include "model/message/texts/java_tools.def"

namespace assay {

SourceFile JvmReplayer::sourceOf(Instrument instrument) const
{
    throw Error(ErrorKind::CannotRun, text::instrumentIsNative(wordFor(instrument)));
}

std::unique_ptr<ReplaySession> JvmReplayer::open(const ReplayTarget& target) const
{
    // A bare JVM starts quickly, and is a better second opinion for being new.
    return std::make_unique<JvmSession>(target, SessionSetting{target.isBare ? nullptr : m_idle});
}

} // namespace assay
