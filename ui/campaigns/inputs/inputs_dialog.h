// The seeds and dictionary entries that the chosen target's campaigns start from, to browse and
// to add to.
#pragma once

#include "engine/seeds/starting_inputs.h"

#include <QDialog>

class QLineEdit;
class QTabWidget;

namespace assay::ui {

class Banner;
class InputsPage;
class Session;

class InputsDialog : public QDialog {
    Q_OBJECT

public:
    InputsDialog(Session& session, QWidget* parent); // there must be a target

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    using Change = std::function<void(const AddedInputs&)>;

    void addControls();
    void addTyped(InputsPage& page, bool asSeed);
    void addSeedFiles(const std::vector<Path>& paths);
    void change(Change work, std::function<void()> done = {}); // and read them again

    Session& m_session;
    Target m_target;
    Banner* m_problem;
    QTabWidget* m_tabs;
    InputsPage* m_seeds;
    InputsPage* m_entries;
};

} // namespace assay::ui
