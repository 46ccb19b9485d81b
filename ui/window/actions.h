// The one registry of actions. It feeds the menus, the shortcuts and the command palette.
#pragma once

#include <QAction>
#include <QKeySequence>
#include <QWidget>

#include <functional>
#include <vector>

namespace assay::ui {

enum class Menu { File, Edit, View, Plan, Run, Help, PaletteOnly };

struct ActionSpec {
    QString id; // "plan.certify"; also the action's object name
    QString text;
    Menu menu = Menu::PaletteOnly;
    int section = 0; // sections are in ascending order, with a line between them
    QKeySequence shortcut;
    QString icon;
    QWidget* scope = nullptr; // if set, the shortcut works only while the focus is inside it
};

class Actions : public QObject {
    Q_OBJECT

public:
    struct Entry {
        QAction* action = nullptr;
        Menu menu = Menu::PaletteOnly;
        int section = 0;
    };

    // The action is owned by `owner`.
    QAction* add(const ActionSpec& spec, QObject* owner, std::function<void()> triggered);

    // For an action that is made elsewhere, as by an undo stack or a dock. Empty members of `spec`
    // leave the action's own.
    QAction* adopt(const ActionSpec& spec, QAction* action);

    QAction* find(const QString& id) const;                         // null if there is none
    const std::vector<Entry>& entries() const { return m_entries; } // in the menus' order

Q_SIGNALS:
    void added(QAction* action);

private:
    std::vector<Entry> m_entries;
};

} // namespace assay::ui
