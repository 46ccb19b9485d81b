// Which functions can be left by a longjmp.
#pragma once

#include "engine/api/call_graph.h"

namespace assay {

// Whether a callback of this name must not return: `fatal_handler`, `error_exit`.
bool isEscapeName(std::string_view name);

class Jumps {
public:
    explicit Jumps(const CallGraph& graph);

    // It reaches a longjmp or a callback that must not return, with no setjmp on the way.
    bool canLeave(int body, const Function& function) const;

private:
    std::set<int> m_leaving;
    std::set<std::string> m_signatures; // of the functions that jump themselves
};

} // namespace assay
