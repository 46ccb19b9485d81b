#include "ui/plans/commands/edit_commands.h"

#include "engine/edit/arrange.h"
#include "engine/edit/declare.h"
#include "engine/jvm/jvm_backends.h"
#include "model/api/java_types.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/palette/call_palette.h"

namespace assay::ui {
namespace {

enum EditSection { History, Clipboard, Moving, Wrapping };
enum PlanSection { Steps = 10, Variables };

// To the selected resource, or else to the last one.
Assign suggestedAssignment(const Plan& plan, const Api& api, const Place& selected)
{
    const Resource* resource =
        selected.kind == PlaceKind::Resource ? plan.resource(selected.id) : &plan.resources.back();
    const Record* record = api.record(resource->type);
    const bool known = record && !record->fields.empty();
    return {{resource->id, known ? record->fields.front().name : "field"}, value::Number{"0"}};
}

// After the selected step, or else at the start of the harness.
Edited addRawBlock(Plan plan, const Place& selected)
{
    RawBlock block{"raw"};
    for (int number = 2; std::ranges::count(plan.rawBlocks, block.id, &RawBlock::id) > 0; ++number)
        block.id = "raw_" + std::to_string(number);
    if (selected.kind == PlaceKind::Step)
        block = {block.id, RawPosition::After, selected.id};
    plan.rawBlocks.push_back(block);
    return {std::move(plan), {PlaceKind::RawBlock, block.id}};
}

} // namespace

EditCommands::EditCommands(PlanDocument& document, Actions& actions, QWidget& drawing)
    : QObject(&document), m_document(document), m_actions(actions), m_drawing(drawing)
{
    addHistory();
    addClipboard();
    addArranging();
    addSteps();
    addVariables();
    connect(&document, &PlanDocument::planChanged, this, &EditCommands::enable);
    connect(&document, &PlanDocument::selectionChanged, this, &EditCommands::enable);
    enable();
}

QAction* EditCommands::add(ActionSpec spec, Needs needs, std::function<void(const QString&)> run)
{
    if (spec.menu == Menu::Edit)
        spec.scope = &m_drawing;
    QAction* action =
        m_actions.add(spec, this, [this, run, label = QString(spec.text).remove('&')] {
            Q_EMIT m_document.commitRequested();
            Q_EMIT used();
            run(label);
        });
    m_needs.emplace_back(action, needs);
    (spec.menu == Menu::Edit ? m_onSelection : m_additions) << action;
    return action;
}

void EditCommands::addHistory()
{
    const QUndoGroup& history = m_document.undoGroup();
    m_actions.adopt({"edit.undo", {}, Menu::Edit, History, QKeySequence::Undo, "undo"},
                    history.createUndoAction(this));
    m_actions
        .adopt({"edit.redo", {}, Menu::Edit, History, {}, "redo"}, history.createRedoAction(this))
        ->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
}

void EditCommands::addClipboard()
{
    add({"edit.cut", tr("Cu&t"), Menu::Edit, Clipboard, QKeySequence::Cut}, Needs::Step,
        [this](const QString&) {
            m_document.copySelection();
            m_document.deleteSelection();
        });
    add({"edit.copy", tr("&Copy"), Menu::Edit, Clipboard, QKeySequence::Copy, "copy"}, Needs::Step,
        [this](const QString&) { m_document.copySelection(); });
    add({"edit.paste", tr("&Paste"), Menu::Edit, Clipboard, QKeySequence::Paste, "paste"},
        Needs::Plan, [this](const QString&) { m_document.paste(); });
    add({"edit.duplicate", tr("D&uplicate"), Menu::Edit, Clipboard, QKeySequence("Ctrl+D")},
        Needs::Step, [this](const QString&) { m_document.duplicateSelection(); });
    add({"edit.delete", tr("&Delete"), Menu::Edit, Clipboard, Qt::Key_Delete, "remove"},
        Needs::Selection, [this](const QString&) { m_document.deleteSelection(); });
}

void EditCommands::addArranging()
{
    const auto onStep = [this](Plan (*operation)(Plan, const std::string&)) {
        return [this, operation](const QString& label) {
            m_document.change(label, operation(m_document.plan(), m_document.currentPlace().id));
        };
    };
    add({"edit.up", tr("Move Earlier"), Menu::Edit, Moving, QKeySequence("Alt+Up"), "arrow-up"},
        Needs::Step, onStep(moveUp));
    add({"edit.down", tr("Move Later"), Menu::Edit, Moving, QKeySequence("Alt+Down"), "arrow-down"},
        Needs::Step, onStep(moveDown));
    add({"edit.into", tr("Move In"), Menu::Edit, Moving, QKeySequence("Alt+Right")}, Needs::Step,
        onStep(moveInto));
    add({"edit.out", tr("Move Out"), Menu::Edit, Moving, QKeySequence("Alt+Left")}, Needs::Step,
        onStep(moveOut));

    add({"edit.loop", tr("Wrap in &Loop"), Menu::Edit, Wrapping, QKeySequence("Ctrl+L")},
        Needs::Step, [this](const QString& label) {
            m_document.change(label, wrapInLoop(m_document.plan(), m_document.selectedSteps()));
        });
    add({"edit.choice", tr("Wrap in C&hoice"), Menu::Edit, Wrapping, QKeySequence("Ctrl+H")},
        Needs::Step, [this](const QString& label) {
            const Plan& plan = m_document.plan();
            m_document.change(label,
                              wrapInChoice(plan, m_document.selectedSteps(),
                                           suggestedCondition(plan, m_document.currentPlace())));
        });
    add({"edit.optional", tr("Make &Optional"), Menu::Edit, Wrapping}, Needs::Step,
        [this](const QString& label) {
            m_document.change(label, wrapInOptional(m_document.plan(), m_document.selectedSteps()));
        });
    add({"edit.attempt", tr("Wrap in &Attempt"), Menu::Edit, Wrapping}, Needs::Step,
        [this](const QString& label) {
            m_document.change(label, wrapInAttempt(m_document.plan(), m_document.selectedSteps()));
        });
    add({"edit.unwrap", tr("Un&wrap"), Menu::Edit, Wrapping}, Needs::Parent, onStep(unwrap));
}

void EditCommands::addSteps()
{
    add({"add.call", tr("Add &Call…"), Menu::Plan, Steps, QKeySequence("Ctrl+Shift+A"), "add"},
        Needs::Plan, [this](const QString&) { offerCalls(m_document.insertionPoint()); })
        ->setIconText(tr("Add Call"));
    addPart({"add.loop", tr("Add &Loop"), Menu::Plan, Steps}, Needs::Plan,
            [this](const Plan& plan) { return addLoop(plan, m_document.insertionPoint()); });
    addPart({"add.choice", tr("Add C&hoice"), Menu::Plan, Steps}, Needs::Plan,
            [this](const Plan& plan) {
                return addChoice(plan, m_document.insertionPoint(),
                                 suggestedCondition(plan, m_document.currentPlace()));
            });
    addPart({"add.optional", tr("Add &Optional Step"), Menu::Plan, Steps}, Needs::Plan,
            [this](const Plan& plan) { return addOptional(plan, m_document.insertionPoint()); });
    addPart({"add.attempt", tr("Add Atte&mpt"), Menu::Plan, Steps}, Needs::Plan,
            [this](const Plan& plan) { return addAttempt(plan, m_document.insertionPoint()); });
    addPart({"add.exit", tr("Add E&xit"), Menu::Plan, Steps}, Needs::Plan,
            [this](const Plan& plan) { return addExit(plan, m_document.insertionPoint()); });
    addPart({"add.assignment", tr("Add &Assignment"), Menu::Plan, Steps}, Needs::Resource,
            [this](const Plan& plan) {
                return addAssign(
                    plan, m_document.insertionPoint(),
                    suggestedAssignment(plan, m_document.api(), m_document.currentPlace()));
            });
    addPart({"add.put", tr("Add &Put"), Menu::Plan, Steps}, Needs::Plan, [this](const Plan& plan) {
        return addPut(plan, m_document.insertionPoint(), m_document.currentPlace());
    });
    addPart({"add.advance", tr("Add Ad&vance"), Menu::Plan, Steps}, Needs::Plan,
            [this](const Plan& plan) {
                return addAdvance(plan, m_document.insertionPoint(), m_document.currentPlace());
            });
}

void EditCommands::addVariables()
{
    addPart({"add.slice", tr("Add &Slice"), Menu::Plan, Variables}, Needs::Plan,
            [](const Plan& plan) { return addSlice(plan, SliceKind::Bytes); });
    addPart({"add.resource", tr("Add &Resource"), Menu::Plan, Variables}, Needs::Plan,
            [](const Plan& plan) {
                return addResource(plan,
                                   {"object", isJvm(plan.target) ? javaType(std::string(javaObject))
                                                                 : typeFromSpelling("void *")});
            });
    addPart({"add.scratch", tr("Add Scra&tch"), Menu::Plan, Variables}, Needs::Plan,
            [](const Plan& plan) { return addScratch(plan, {"buffer"}); });
    addPart({"add.stub", tr("Add Stu&b"), Menu::Plan, Variables}, Needs::Native,
            [this](const Plan& plan) {
                const std::vector<Function>& known = m_document.api().callbacks;
                return addStub(plan,
                               {.signature = known.empty() ? Function{"callback"} : known.front()});
            });
    addPart({"add.raw", tr("Add Ra&w C"), Menu::Plan, Variables}, Needs::Native,
            [this](const Plan& plan) { return addRawBlock(plan, m_document.currentPlace()); });
}

void EditCommands::addPart(const ActionSpec& spec, Needs needs,
                           std::function<Edited(const Plan&)> make)
{
    add(spec, needs, [this, make = std::move(make)](const QString& label) {
        m_document.change(label, make(m_document.plan()));
    });
}

void EditCommands::offerCalls(const Position& at)
{
    m_drawing.setFocus(); // so that the keys then work on the new call
    new CallPalette(m_document, at, &m_drawing);
}

bool EditCommands::has(Needs needs) const
{
    const Place place = m_document.currentPlace();
    switch (needs) {
    case Needs::Selection:
        return !m_document.selection().empty();
    case Needs::Step:
        return place.kind == PlaceKind::Step;
    case Needs::Parent:
        return has(Needs::Step) && !childrenOf(*m_document.plan().step(place.id)).empty();
    case Needs::Resource:
        return !m_document.plan().resources.empty();
    case Needs::Native:
    case Needs::Plan:
        break;
    }
    return m_document.id().has_value();
}

void EditCommands::enable()
{
    const Target& target = m_document.plan().target;
    for (const auto& [action, needs] : m_needs) {
        action->setEnabled(has(needs) && !target.program);
        // A Java plan has no stubs or raw code, and sets no field of a resource.
        action->setVisible(!isJvm(target) || (needs != Needs::Native && needs != Needs::Resource));
    }
}

} // namespace assay::ui
