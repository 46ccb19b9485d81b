#include "app/cli/syntax/model_arguments.h"

#include "app/cli/output/terminal.h"
#include "engine/run/lines.h"
#include "model/message/texts/language_model.def"
#include "model/text/characters.h"

#include <cmath>
#include <iostream>
#include <unistd.h>

namespace assay::cli {
namespace {

constexpr double longestModelWait = 24.0 * 60 * 60;

Page disclosurePage(const Disclosure& disclosure)
{
    Page page;
    page.heading(text::modelDisclosureHeading(disclosure.model, disclosure.url));
    page.quote(disclosure.firstRequest, 2, SIZE_MAX);
    page.gap();
    if (disclosure.sendsKey)
        page.paragraph(text::modelSendsKey());
    for (const Message& note : disclosure.notes)
        page.paragraph({note, Tone::Caution});
    return page;
}

} // namespace

std::vector<Flag> ModelArguments::flags()
{
    const ModelSettings usual;
    const Take takeForm = [this](const std::string& given) {
        const std::optional<ReplyForm> form = fromWord<ReplyForm>(given);
        if (!form)
            throw Error(ErrorKind::BadInput, text::modelBadForm(given));
        m_settings.form = *form;
    };
    std::vector<Flag> others{
        {"--model-url", "URL", text::helpModelUrl(usual.baseUrl), into(m_settings.baseUrl)},
        {"--model-writes", "plan|source", text::helpModelWrites(), takeForm},
        numberFlag("--model-timeout", "S",
                   text::helpModelTimeout(std::lround(usual.timeoutSeconds)),
                   m_settings.timeoutSeconds, 1.0, longestModelWait),
        numberFlag("--model-tokens", "N", text::helpModelTokens(usual.maxTokens),
                   m_settings.maxTokens, 1)};

    std::vector<Flag> all{{"--model", "NAME", text::helpModel(),
                           [this](const std::string& given) {
                               m_settings.name = given;
                               m_isAsked = true;
                           }},
                          {"--with-model", "", text::helpWithModel(), into(m_isAsked)},
                          {"--yes", "", text::helpModelYes(), into(m_agreesAtOnce)}};
    for (Flag& flag : others) {
        flag.take = [this, name = flag.names, take = flag.take](const std::string& given) {
            m_otherFlag = name;
            take(given);
        };
        all.push_back(std::move(flag));
    }
    return all;
}

std::optional<ModelSettings> ModelArguments::settings() const
{
    if (!m_isAsked && !m_otherFlag.empty())
        throw Error(ErrorKind::BadInput, text::modelFlagAlone(m_otherFlag));
    return m_isAsked ? std::optional(m_settings) : std::nullopt;
}

void ModelArguments::obtainConsent(const ConsentNeeded& needed) const
{
    const Disclosure& disclosure = needed.disclosure();
    const bool hasProgressBar = styleOf(stderr).width > 0;
    write(stderr, (hasProgressBar ? "\n" : "") + disclosurePage(disclosure).text(styleOf(stderr)));
    if (m_agreesAtOnce)
        return;
    if (isatty(STDIN_FILENO) == 0 || isatty(STDERR_FILENO) == 0)
        throw Error(needed.kind(), needed.message());
    write(stderr, inWords(text::modelQuestion()));
    std::string answer;
    std::getline(std::cin, answer);
    if (!isAnyOf(lowered(answer), words("y", "yes")))
        throw Error(ErrorKind::BadInput, text::modelDeclined(disclosure.url));
}

} // namespace assay::cli
