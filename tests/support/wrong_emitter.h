// An emitter that writes another plan than the one that it is given.
#pragma once

#include "engine/emit/emitter.h"

namespace assay::test {

class WrongEmitter final : public Emitter {
public:
    WrongEmitter(Plan written, Backends real)
        : m_written(std::move(written)), m_real(std::move(real))
    {
    }

    std::string_view name() const override { return "wrong"; }
    bool writes(Language /*language*/) const override { return true; }
    Traced emitTraced(const Plan& /*plan*/) const override { return {}; }

    Emitted emitPlan(const Plan& /*plan*/) const override
    {
        return assay::emitPlan(m_written, m_real);
    }

private:
    Plan m_written;
    Backends m_real;
};

} // namespace assay::test
