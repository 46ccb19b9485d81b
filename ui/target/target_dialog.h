// Asks for a library's project, or its headers, sources and flags, and checks them as the user
// types.
#pragma once

#include "ui/target/target_check.h"
#include "ui/target/words_field.h"

#include <QDialog>
#include <QTimer>

#include <map>

class QComboBox;
class QFormLayout;

namespace assay::ui {

class Session;

// It deletes itself when it is closed.
class TargetDialog : public QDialog {
    Q_OBJECT

public:
    enum class Purpose { New, Edit };

    TargetDialog(Session& session, Purpose purpose, const TargetRequest& request, QWidget* parent);

    TargetRequest request() const;
    Path projectFolder() const;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QLayout* makeForm();
    WordsField& addField(QFormLayout& form, TargetField which, const QString& label,
                         WordsField::Holds holds, const QString& placeholder);
    void fillIn(const TargetRequest& request);
    void addGuessesFrom(const std::vector<Path>& paths);
    void edited();
    void check(bool acceptIfSound);
    void showComplaints(const std::vector<Complaint>& complaints);

    Session& m_session;
    QComboBox* m_language;
    std::map<TargetField, WordsField*> m_fields;
    QTimer m_checkSoon;
    int m_edits = 0;
    bool m_triedToAccept = false;
};

} // namespace assay::ui
