#include "ui/model_producer/model_fields.h"

#include "ui/model_producer/model_words.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/form_dialog.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSettings>
#include <QSpinBox>

namespace assay::ui {
namespace {

constexpr auto serverSetting = "model/server";
constexpr auto nameSetting = "model/name";

ModelSettings usualModel()
{
    ModelSettings model = modelSettingsFromEnvironment();
    if (model.name.empty() && model.baseUrl == ModelSettings().baseUrl) {
        const QSettings kept;
        model.baseUrl =
            kept.value(serverSetting, toQString(model.baseUrl)).toString().toStdString();
        model.name = kept.value(nameSetting).toString().toStdString();
    }
    return model;
}

} // namespace

ModelFields::ModelFields(FormDialog& form)
    : m_form(form),
      m_server(form.addWords(ModelWords::tr("Server"), WordsField::Holds::Text,
                             ModelWords::tr("The address of an OpenAI-compatible server"))),
      m_name(form.addWords(ModelWords::tr("Model"), WordsField::Holds::Text,
                           ModelWords::tr("Its name on that server"))),
      m_key(form.addWords(ModelWords::tr("Key"), WordsField::Holds::Text, {})),
      m_reply(new QComboBox),
      m_timeout(makeSecondsBox(static_cast<int>(ModelSettings().timeoutSeconds)))
{
    const ModelSettings usual = usualModel();
    m_server->add({usual.baseUrl});
    m_name->add({usual.name});
    m_key->line().setEchoMode(QLineEdit::Password);
    m_key->line().setPlaceholderText(
        usual.apiKey.empty()
            ? ModelWords::tr("If the server wants one. It is used for this run, and never saved")
            : ModelWords::tr("The one in LOCAL_LLM_API_KEY"));
    m_reply->addItems({ModelWords::tr("Plans, under a JSON Schema"),
                       ModelWords::tr("Harness source, which is lifted")});
    form.addFields(
        {{ModelWords::tr("It writes"), m_reply}, {ModelWords::tr("Time for a reply"), m_timeout}});
}

void ModelFields::setShown(bool shown) const
{
    m_form.showFields({m_server, m_name, m_key, m_reply}, shown);
}

ModelSettings ModelFields::settings() const
{
    ModelSettings model = modelSettingsFromEnvironment();
    model.baseUrl = m_server->value();
    model.name = m_name->value();
    if (!m_key->value().empty())
        model.apiKey = m_key->value();
    model.form = static_cast<ReplyForm>(m_reply->currentIndex());
    model.timeoutSeconds = m_timeout->value();
    return model;
}

QString ModelFields::whatIsMissing() const
{
    if (m_server->value().empty())
        return ModelWords::tr("Give the server's address, such as %1.")
            .arg(toQString(ModelSettings().baseUrl));
    return m_name->value().empty() ? ModelWords::tr("Give the model's name.") : QString();
}

void rememberModel(const ModelSettings& settings)
{
    QSettings kept;
    kept.setValue(serverSetting, toQString(settings.baseUrl));
    kept.setValue(nameSetting, toQString(settings.name));
}

} // namespace assay::ui
