// Replays inputs for triage, many in one JVM.
#pragma once

#include "engine/run/replayer.h"

namespace assay {

class IdleServers;

class JvmReplayer : public Replayer {
public:
    explicit JvmReplayer(std::shared_ptr<IdleServers> idle) : m_idle(std::move(idle)) {}

    Driver driver() const override { return {}; }
    SourceFile sourceOf(Instrument instrument) const override; // throws: they are for native code
    std::unique_ptr<ReplaySession> open(const ReplayTarget& target) const override;

private:
    std::shared_ptr<IdleServers> m_idle;
};

} // namespace assay
