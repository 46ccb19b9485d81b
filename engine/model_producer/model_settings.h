// Which language model to ask, and how. Nothing is sent to it until the user has seen a Disclosure.
#pragma once

#include "model/message/error.h"
#include "model/spelling.h"

namespace assay {

enum class ReplyForm {
    Plan,   // JSON, under a schema
    Source, // a harness, which is lifted into a plan
};
constexpr auto wordsOf(ReplyForm)
{
    return words("plan", "source");
}

struct ModelSettings {
    std::string baseUrl = "http://localhost:11434/v1"; // of an OpenAI-compatible server
    std::string name;
    std::string apiKey; // is never stored, shown or put in a command
    ReplyForm form = ReplyForm::Plan;
    double timeoutSeconds = 120; // for one reply
    int maxTokens = 2048;        // likewise
    bool agreed = false;         // false: the job throws ConsentNeeded before its first request

    bool operator==(const ModelSettings&) const = default;
};

// With LOCAL_LLM_BASE_URL, LOCAL_LLM_MODEL and LOCAL_LLM_API_KEY, where they are set.
ModelSettings modelSettingsFromEnvironment();

// The flags that say the same. The key and the agreement are left out.
std::vector<std::string> modelFlagsOf(const ModelSettings& settings);

// What a job is about to send.
struct Disclosure {
    std::string url;
    std::string model;
    std::string firstRequest; // every message of it, and the schema
    bool sendsKey = false;
    bool staysOnThisMachine = false;
    std::vector<Message> notes; // what later requests add, and any warning
};

// Show the disclosure, and if the user agrees start the job again with `agreed` set.
class ConsentNeeded : public Error {
public:
    explicit ConsentNeeded(Disclosure disclosure);

    const Disclosure& disclosure() const { return m_disclosure; }

private:
    Disclosure m_disclosure;
};

} // namespace assay
