// The time that a batch has. Its token stops when the user cancels or when that time is up.
#pragma once

#include "engine/jobs/deadline.h"

namespace assay {

class Budget {
public:
    Budget(double seconds, const std::stop_token& cancel);

    double total() const { return m_seconds; }
    double spent() const { return m_deadline.spent().count(); }

    // Less what is kept back for shipping the suite.
    double left() const { return m_deadline.left()->count(); }

    // What the last campaigns should leave for the suite's costly gates.
    double forCostlyGates() const;

    std::stop_token token() const { return m_deadline.token(); }

private:
    double m_seconds;
    Deadline m_deadline;
};

} // namespace assay
