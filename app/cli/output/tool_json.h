// JSON that a verb and a tool of the MCP server give alike.
#pragma once

#include "app/cli/output/json.h"
#include "engine/advice/library_advice.h"
#include "engine/doctor/doctor.h"

namespace assay::cli {

std::string sentencesOf(const std::vector<Message>& reasons);

Json toolJson(const ToolStatus& tool);
Json librariesJson(const std::vector<LibraryAdvice>& ranked, std::size_t programs);

} // namespace assay::cli
