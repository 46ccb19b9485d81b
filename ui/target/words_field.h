// A row of the target dialog: a line of text, buttons that browse for its paths, and room below
// for what is wrong with it.
#pragma once

#include "model/file/files.h"
#include "ui/theme/looks.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QLineEdit;

namespace assay::ui {

class IconLabel;

class WordsField : public QWidget {
    Q_OBJECT

public:
    // Words and Paths are lists, split and quoted as a shell does. Paths come out absolute.
    enum class Holds { Text, Words, OnePath, Paths };

    WordsField(Holds holds, const QString& placeholder);

    WordsField& browseFiles(const QString& purpose, const QString& filter);
    WordsField& browseFolders(const QString& purpose);

    QLineEdit& line() { return *m_line; }
    std::vector<std::string> values() const;
    std::string value() const; // empty if there is none
    void add(const std::vector<std::string>& values);

    void complain(const Look& look, const QString& text);
    void clearComplaint();

Q_SIGNALS:
    void changed();
    void browsed(const std::vector<assay::Path>& paths);

private:
    bool isList() const { return m_holds == Holds::Words || m_holds == Holds::Paths; }
    bool holdsPaths() const { return m_holds == Holds::OnePath || m_holds == Holds::Paths; }
    void takeBrowsed(const std::vector<Path>& paths);

    Holds m_holds;
    QLineEdit* m_line;
    QHBoxLayout* m_buttons;
    IconLabel* m_complaintIcon;
    QLabel* m_complaintText;
    QWidget* m_complaint;
};

} // namespace assay::ui
