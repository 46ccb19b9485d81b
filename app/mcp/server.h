// A Model Context Protocol server. It speaks the stateless revision 2026-07-28, and the earlier
// ones to a client that opens with `initialize`.
#pragma once

#include "app/mcp/journal.h"
#include "app/mcp/tool.h"

namespace assay::mcp {

// Returns when the input has ended and every call is answered, or once stopped.
void serve(const Permissions& permissions, Journal& journal, const Backends& backends,
           const std::stop_token& stop);

} // namespace assay::mcp
