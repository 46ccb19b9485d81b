// A small dialog that leaves the window running. It keeps what was typed until the
// work is accepted, and goes when the project does.
#pragma once

#include "ui/target/words_field.h"

#include <QDialog>

#include <functional>
#include <map>

class QFormLayout;
class QHBoxLayout;
class QPlainTextEdit;

namespace assay::ui {

class Banner;
class Session;

class FormDialog : public QDialog {
public:
    FormDialog(Session& session, QWidget* parent, const QString& title, const QString& purpose);

    void addField(const QString& name, QWidget* field);
    void addFields(const std::vector<std::pair<QString, QWidget*>>& fields); // side by side
    void showFields(const std::vector<QWidget*>& fields, bool shown);        // and their rows
    WordsField* addWords(const QString& name, WordsField::Holds holds, const QString& placeholder);
    QPlainTextEdit* addText(const QString& name, const QString& placeholder);
    void addOtherButton(const QString& name, std::function<void()> clicked);

    // Adds the prominent button, and shows the dialog.
    void ask(const QString& deed, std::function<void()> clicked);

    void complain(const QString& problem);

private:
    Banner* m_problem;
    QFormLayout* m_fields;
    QHBoxLayout* m_buttons;
    std::map<QWidget*, int> m_rows;
};

} // namespace assay::ui
