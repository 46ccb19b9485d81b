// A small library and a project, with certificates that a test issues without running a gate.
#pragma once

#include "engine/backends.h"
#include "engine/project/project.h"

namespace assay::test {

// Its folder's name has a space, a quote and a command. lib_parse aborts on an input that starts
// with `!`, and needs a header that was generated into the project.
class CertifiedLibrary {
public:
    CertifiedLibrary();

    Path operator/(const Path& name) const { return m_scratch / name; }
    Path root() const;
    Path project() const { return m_scratch / "project"; }
    const Backends& backends() const { return m_backends; }

    Plan plan(const std::string& name = "parse") const;

    // Each is in the project, with an exhibit, a detector and a gap that has a remedy.
    Certificate certificateOf(const Plan& plan) const;
    StoredCertificate certify(const Plan& plan) const;

    // As a batch would, each with the input `shipped` and a dictionary. Gives the suite's
    // certificate.
    Path ship(const std::vector<Plan>& plans) const;

private:
    ScratchFolder m_scratch;
    Backends m_backends;
};

} // namespace assay::test
