// The plan's file format. Harness Forge's .hir.json 1.0 is read too, and never written.
#pragma once

#include "model/file/files.h"
#include "model/message/error.h"
#include "model/plan/plan.h"

namespace assay {

inline constexpr std::size_t maxPlanBytes = 16 * mebibyte;
inline constexpr int maxPlanDepth = 32; // of loops and choices inside one another

// An Error that also knows where in the text it is, so that an editor can mark the place.
class FormatError : public Error {
public:
    FormatError(Message message, int line)
        : Error(ErrorKind::BadInput, std::move(message)), m_line(line)
    {
    }

    int line() const { return m_line; } // from 1

private:
    int m_line;
};

// `origin` names the text in messages. Throws FormatError.
Plan parsePlan(std::string_view json, const std::string& origin);
Plan readPlanFile(const Path& file);

// Equal plans give equal text, with keys in a fixed order and defaults, but for knobs, left out.
std::string planToJson(const Plan& plan);

// Of planToJson.
std::string planDigest(const Plan& plan);

} // namespace assay
