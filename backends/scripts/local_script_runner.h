// Runs a user's script on this machine, feeding it through a pipe.
#pragma once

#include "engine/minimise/script_runner.h"

namespace assay {

class LocalScriptRunner : public ScriptRunner {
public:
    ScriptTest prepare(const Script& script, std::function<void()> onSlow) const override;
};

} // namespace assay
