// The folder that a client's paths are confined to.
#pragma once

#include "model/file/files.h"
#include "model/message/error.h"

namespace assay::mcp {

// The server will not do this, however often it is asked.
class Refusal : public Error {
public:
    explicit Refusal(Message why) : Error(ErrorKind::BadInput, std::move(why)) {}
};

class Root {
public:
    Root() = default; // refuses every path
    explicit Root(const Path& folder);

    const Path& folder() const { return m_folder; }

    // Absolute, and with its links followed. A relative path starts at the root. Throws Refusal if
    // it is outside, whether or not anything is there.
    Path inside(const Path& given) const;

    // Likewise, for what is read whole: no link under it may lead outside either.
    Path whollyInside(const Path& given) const;

private:
    Path m_folder;
};

} // namespace assay::mcp
