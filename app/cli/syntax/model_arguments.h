// The flags that ask a language model for plans, and the question before anything is sent to it.
#pragma once

#include "app/cli/syntax/invocation.h"
#include "engine/model_producer/model_settings.h"

namespace assay::cli {

class ModelArguments {
public:
    // They write into this object, which must stay where it is until they are parsed.
    std::vector<Flag> flags();

    // None unless a model was asked for. Throws Error if only its other flags were given.
    std::optional<ModelSettings> settings() const;

    // Returns run(settings()). If that needs consent, shows what would be sent, and once the user
    // has agreed runs it again.
    template <class Run>
    auto withConsent(const Run& run) const
    {
        std::optional<ModelSettings> model = settings();
        try {
            return run(model);
        } catch (const ConsentNeeded& needed) {
            obtainConsent(needed);
            if (model)
                model->agreed = true;
            return run(model);
        }
    }

private:
    void obtainConsent(const ConsentNeeded& needed) const;

    ModelSettings m_settings = modelSettingsFromEnvironment();
    bool m_isAsked = false;
    bool m_agreesAtOnce = false;
    std::string m_otherFlag;
};

} // namespace assay::cli
