// The stored forms of an API model and of a target.
#pragma once

#include "model/api/api.h"
#include "model/target/target.h"

namespace assay {

std::string apiToJson(const Api& api);
Api parseApi(std::string_view json, const std::string& origin);

std::string targetToJson(const Target& target);
Target parseTarget(std::string_view json, const std::string& origin);

std::string targetRequestToJson(const TargetRequest& request);
TargetRequest parseTargetRequest(std::string_view json, const std::string& origin);

} // namespace assay
