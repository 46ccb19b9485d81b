// Passes one thing to a call, with all that follows from it. Adding and connecting share this.
#pragma once

#include "engine/static_gates/lifetimes.h"

namespace assay {

// The parameter that holds this buffer's length or capacity: by the contract, or else the next
// one if it is an integer with such a name.
const Parameter* sizeParameterOf(const Function& function, const Parameter& buffer);

bool hasCapacity(const Scratch& scratch);

// The call no longer guards by the resource, ends it or hands it over.
void forgetResource(Call& call, const std::string& resource);

class Wiring {
public:
    // `live` is what the call can use where it stands.
    Wiring(Plan& plan, const Function& function, Call& call, std::vector<LiveResource> live);

    const std::vector<LiveResource>& live() const { return m_live; }

    // Guards the call, and names what it destroys or takes over.
    void passResource(const Parameter& parameter, const Resource& resource);

    // Each also passes the size, or the end. A pointer to a pointer gets a cursor.
    void passSlice(const Parameter& parameter, const std::string& slice);
    void passScratch(const Parameter& parameter, const std::string& scratch);

    // Returns its id.
    std::string declare(Scratch scratch);

private:
    void pass(const Parameter& parameter, Value value);
    void passBuffer(const Parameter& parameter, const std::string& id, Value start, Value size);

    Plan& m_plan;
    const Function& m_function;
    Call& m_call;
    std::vector<LiveResource> m_live;
};

} // namespace assay
