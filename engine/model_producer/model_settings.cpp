#include "engine/model_producer/model_settings.h"

#include "model/message/texts/language_model.def"

#include <fmt/format.h>

#include <cstdlib>

namespace assay {

ModelSettings modelSettingsFromEnvironment()
{
    ModelSettings settings;
    for (const auto& [variable, setting] : {std::pair{"LOCAL_LLM_BASE_URL", &settings.baseUrl},
                                            {"LOCAL_LLM_MODEL", &settings.name},
                                            {"LOCAL_LLM_API_KEY", &settings.apiKey}}) {
        const char* set = std::getenv(variable);
        const std::string_view value = set != nullptr ? set : "";
        // A file of variables that was saved with CRLF leaves a CR on each.
        if (const std::size_t last = value.find_last_not_of(" \t\r\n"); last != value.npos)
            *setting = value.substr(0, last + 1);
    }
    return settings;
}

std::vector<std::string> modelFlagsOf(const ModelSettings& settings)
{
    const ModelSettings usual;
    std::vector<std::string> flags{"--model=" + settings.name, "--model-url=" + settings.baseUrl};
    if (settings.form != usual.form)
        flags.push_back(fmt::format("--model-writes={}", wordFor(settings.form)));
    if (settings.timeoutSeconds != usual.timeoutSeconds)
        flags.push_back(fmt::format("--model-timeout={}", settings.timeoutSeconds));
    if (settings.maxTokens != usual.maxTokens)
        flags.push_back(fmt::format("--model-tokens={}", settings.maxTokens));
    return flags;
}

ConsentNeeded::ConsentNeeded(Disclosure disclosure)
    : Error(ErrorKind::BadInput, text::modelConsentNeeded(disclosure.url)),
      m_disclosure(std::move(disclosure))
{
}

} // namespace assay
