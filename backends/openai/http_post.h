// One HTTP request, through libcurl. It follows no redirect, which could take the key elsewhere.
#pragma once

#include "engine/model_producer/language_model.h"

namespace assay {

enum class HttpEnd { Answered, TimedOut, Broken, Unreachable };

struct HttpAnswer {
    HttpEnd end = HttpEnd::Answered;
    long status = 0;
    std::string body; // or libcurl's reason, if there was no answer
    std::optional<Seconds> retryAfter;
};

// Throws as LanguageModel::endpointOf.
ModelEndpoint parseEndpoint(const std::string& url);

// An answer of more than 4 MiB is Broken. A stop throws Cancelled.
HttpAnswer postJson(const ModelEndpoint& endpoint, const std::string& bearer,
                    const std::string& json, Seconds timeout, const std::stop_token& stop);

} // namespace assay
