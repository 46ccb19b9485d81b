// The private copy of a library in which every site reports and every defect can be switched on.
// It is built once for all the plans of a target.
#pragma once

#include "engine/control/site_map.h"

#include <mutex>

namespace assay {

struct ControlCopy {
    BuiltLibrary built;
    SiteMap map;
    std::vector<std::string> unreadSources; // compiled as they are, so none of their sites is known
};

// A harness that is linked with the copy.
struct ControlHarness {
    Program program;
    SiteMap map; // the library's, and the functions that the harness takes from its headers
    std::vector<std::string> unreadSources;
    std::vector<std::string> undefinedCalls; // what the harness calls and no source defines
};

// Several threads may use it at once.
class ControlCopies {
public:
    explicit ControlCopies(Backends backends) : m_backends(std::move(backends)) {}

    // Builds in `folder`, and builds the library's copy first unless that has been done. Throws
    // Error if the front end is missing or the copy does not build.
    ControlHarness link(const BuiltLibrary& library, const SourceFile& harness, const Path& folder,
                        int workers, const std::stop_token& stop);

private:
    const ControlCopy& copyOf(const BuiltLibrary& library, const std::string& optimisation,
                              int workers, const std::stop_token& stop);

    Backends m_backends;
    std::timed_mutex m_mutex;
    std::map<Flavour, ControlCopy> m_copies;
};

} // namespace assay
