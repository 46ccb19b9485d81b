// Collects one stream of a program within a limit. Past it the start and the end are kept, since a
// compiler's first error and a sanitizer's last words are what a reader needs.
#pragma once

#include "backends/process/descriptor.h"

#include <functional>
#include <string>
#include <string_view>

namespace assay {

class Capture {
public:
    using LineSink = std::function<void(std::string_view)>;

    Capture(Descriptor& source, std::size_t limit, LineSink onLine = {});

    int descriptor() const { return m_source.number(); } // negative after the end of the stream

    // Returns whether there was something to read.
    bool readSome();

    // Reads what is left.
    std::string finish();

private:
    void store(std::string_view bytes);
    void announceLines(std::string_view bytes);

    Descriptor& m_source;
    std::size_t m_limit;
    LineSink m_onLine;
    std::string m_start;
    std::string m_end;
    std::string m_line;
};

} // namespace assay
