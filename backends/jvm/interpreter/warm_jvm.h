// The JVMs of one stage. Each has the library loaded, and serves one thread at a time for as long
// as nothing ends or spoils it.
#pragma once

#include "backends/jvm/interpreter/wire.h"
#include "backends/jvm/toolchain/jvm_program.h"
#include "engine/run/device.h"
#include "engine/run/report.h"

#include <mutex>
#include <span>

namespace assay::java {

// How a JVM ended in the middle of a request.
struct JvmDeath {
    Report report; // with the input
    std::size_t run = 0;
    std::size_t step = 0; // past the last if no call was running
};

using JvmAnswer = std::variant<WireReader, JvmDeath>;

// The report in the text that the interpreter or a dying JVM printed.
std::optional<Report> reportIn(std::string_view text);

class WarmJvms {
public:
    // Starts the first. Throws Error(CannotRun) if that fails.
    WarmJvms(LibraryClassPath library, const Knobs& knobs, Path folder,
             std::shared_ptr<Device> device, const std::stop_token& stop);
    ~WarmJvms();
    WarmJvms(const WarmJvms&) = delete;
    WarmJvms& operator=(const WarmJvms&) = delete;

    std::size_t edgeCount() const { return m_edgeCount; }

    // The request may last `time`, and then one more input. Throws EmitRefused if it names what
    // the class path lacks.
    JvmAnswer ask(std::span<const std::string> inputs, const WireWriter& request, Seconds time,
                  const std::stop_token& stop);

private:
    struct WarmJvm;

    std::unique_ptr<WarmJvm> start(const std::stop_token& stop) const;
    std::unique_ptr<WarmJvm> take(const std::stop_token& stop);

    LibraryClassPath m_library;
    Command m_command;
    Path m_folder;
    std::shared_ptr<Device> m_device;
    std::size_t m_edgeCount = 0;
    std::mutex m_mutex;
    std::vector<std::unique_ptr<WarmJvm>> m_idle;
};

} // namespace assay::java
