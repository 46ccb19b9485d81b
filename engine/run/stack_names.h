// Puts names to the addresses in one program's reports, and says whose code each frame is.
#pragma once

#include "engine/run/report.h"
#include "model/finding/owned_frame.h"

#include <span>

namespace assay {

// Innermost first, and no further out than the harness's entry point.
struct Stack {
    std::vector<OwnedFrame> frames;

    const OwnedFrame* top() const; // the innermost frame outside the runtime
    bool startsIn(Owner owner) const;

    // The innermost part of the plan that it passes through.
    std::optional<Place> placeIn(const Emitted& emitted) const;

    // The stub that it starts in, if any.
    const Place* stubIn(const Emitted& emitted) const;

    // With such a stub counted as the runtime's, since it does only what the library asks.
    Stack pastStub(const Emitted& emitted) const;
};

class StackNames {
public:
    StackNames(const Toolchain& toolchain, const Program& program);

    // Looks up, in one run of the symbolizer, whatever addresses of these reports are new.
    void learn(std::span<const Report> reports, const std::stop_token& stop);

    Stack named(const RawStack& stack) const;

    // A report's text, with names where it had addresses.
    std::string textWithNames(std::string_view text) const;

    // With no input and no blame, which are the caller's to add.
    Fault faultOf(const Report& report, const Emitted& emitted) const;

private:
    std::vector<Frame> framesAt(const CodeAddress& address) const;
    Owner ownerOf(const Frame& frame, const CodeAddress& address) const;

    const Toolchain& m_toolchain;
    Path m_harnessSource;
    std::map<CodeAddress, std::vector<Frame>> m_known;
};

} // namespace assay
