// The rows of a form that name a language model.
#pragma once

#include "engine/model_producer/model_settings.h"

#include <QString>

class QComboBox;
class QSpinBox;

namespace assay::ui {

class FormDialog;
class WordsField;

// They start from the environment, or else from the model that the user last agreed to.
class ModelFields {
public:
    explicit ModelFields(FormDialog& form);

    void setShown(bool shown) const;
    ModelSettings settings() const;
    QString whatIsMissing() const; // empty if nothing is

private:
    FormDialog& m_form;
    WordsField* m_server;
    WordsField* m_name;
    WordsField* m_key;
    QComboBox* m_reply;
    QSpinBox* m_timeout;
};

// Its server and its name, and never the key.
void rememberModel(const ModelSettings& settings);

} // namespace assay::ui
