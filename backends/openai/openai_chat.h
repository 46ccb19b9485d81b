// The chat completions of OpenAI's API, as llama.cpp, Ollama, LM Studio and others serve them.
#pragma once

#include "engine/model_producer/language_model.h"

namespace assay {

class OpenAiChat : public LanguageModel {
public:
    ModelEndpoint endpointOf(const ModelSettings& settings) const override;
    ChatReply complete(const ModelSettings& settings, const ChatRequest& request,
                       const std::stop_token& stop) const override;
};

} // namespace assay
