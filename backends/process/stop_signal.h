// A descriptor that becomes readable when a stop is requested, so that poll can wait for one.
#pragma once

#include "backends/process/descriptor.h"

#include <functional>
#include <stop_token>
#include <sys/eventfd.h>

namespace assay {

class StopSignal {
public:
    explicit StopSignal(const std::stop_token& stop)
        : m_event(stop.stop_possible() ? eventfd(0, EFD_CLOEXEC) : -1),
          m_callback(stop, [this] { eventfd_write(m_event.number(), 1); })
    {
    }

    int descriptor() const { return m_event.number(); }

private:
    Descriptor m_event;
    std::stop_callback<std::function<void()>> m_callback;
};

} // namespace assay
