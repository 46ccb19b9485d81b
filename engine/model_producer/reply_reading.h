// Turns a model's reply into a plan. Whatever the model wrote, only that plan is ever compiled.
#pragma once

#include "engine/api/library.h"
#include "engine/model_producer/model_attempt.h"

namespace assay {

// A plan with the library's own functions and target, and no name yet; or why there is none.
using ReplyReading = std::variant<Plan, ReplyJudgement>;

ReplyReading readPlanReply(std::string_view reply, const Library& library);
ReplyReading readSourceReply(std::string_view reply, const Library& library,
                             const Backends& backends, const Job& job);

} // namespace assay
