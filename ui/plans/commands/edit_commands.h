// The commands that change the open plan: the Edit menu, and the Plan menu's ways to add to it.
#pragma once

#include "engine/edit/edited.h"
#include "model/plan/edit.h"
#include "ui/window/actions.h"

namespace assay::ui {

class PlanDocument;

class EditCommands : public QObject {
    Q_OBJECT

public:
    // Keys that a text field also uses work only while the focus is in `drawing`.
    EditCommands(PlanDocument& document, Actions& actions, QWidget& drawing);

    void offerCalls(const Position& at);

    const QList<QAction*>& additions() const { return m_additions; } // "Add Call" first
    const QList<QAction*>& onSelection() const { return m_onSelection; }

Q_SIGNALS:
    void used();

private:
    enum class Needs { Plan, Selection, Step, Parent, Resource, Native };

    QAction* add(ActionSpec spec, Needs needs, std::function<void(const QString& label)> run);
    void addPart(const ActionSpec& spec, Needs needs, std::function<Edited(const Plan&)> make);
    void addHistory();
    void addClipboard();
    void addArranging();
    void addSteps();
    void addVariables();
    bool has(Needs needs) const;
    void enable();

    PlanDocument& m_document;
    Actions& m_actions;
    QWidget& m_drawing;
    std::vector<std::pair<QAction*, Needs>> m_needs;
    QList<QAction*> m_additions;
    QList<QAction*> m_onSelection;
};

} // namespace assay::ui
