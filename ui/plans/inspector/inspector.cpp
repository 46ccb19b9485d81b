#include "ui/plans/inspector/inspector.h"

#include "engine/edit/signature.h"
#include "ui/plans/inspector/form_view.h"
#include "ui/plans/inspector/forms.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"

#include <QScrollBar>

namespace assay::ui {
namespace {

// The document keeps no place selected that the plan lacks.
void describePlace(Form& form, const Place& place)
{
    const Lens<Plan> plan = lensOn(form.plan());
    switch (place.kind) {
    case PlaceKind::Plan:
        return describePlan(form);
    case PlaceKind::Step:
        return describeStep(form, lensOnStep(*plan, place.id));
    case PlaceKind::Slice:
        return describeSlice(form, plan[&Plan::slices].where(&Slice::id, place.id));
    case PlaceKind::Resource:
        return describeResource(form, plan[&Plan::resources].where(&Resource::id, place.id));
    case PlaceKind::Scratch:
        return describeScratch(form, plan[&Plan::scratch].where(&Scratch::id, place.id));
    case PlaceKind::RawBlock:
        return describeRawBlock(form, plan[&Plan::rawBlocks].where(&RawBlock::id, place.id));
    case PlaceKind::Stub:
        return describeStub(form, plan[&Plan::stubs].where(&Stub::id, place.id));
    case PlaceKind::Function:
        return describeFunction(form, place.id);
    }
}

} // namespace

Inspector::Inspector(PlanDocument& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_subject(makeParagraph({}, TextStyle::Code)),
      m_objection(new Banner),
      m_form(new FormView)
{
    setObjectName("inspector");
    setAccessibleName(tr("Inspector"));
    m_subject->setContentsMargins(spacing::normal, spacing::tight, spacing::normal, 0);
    m_subject->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(makeColumn({m_subject, m_objection, m_form}, 0, 0));
    connect(m_form, &FormView::objected, this,
            [this](const QString& why) { m_objection->say(lookOf(Severity::Warn), why); });
    connect(&document, &PlanDocument::commitRequested, m_form, &FormView::commitTyping);
    connect(&document, &PlanDocument::opened, this, [this] { m_form->display({}); });
    for (const auto signal :
         {&PlanDocument::planChanged, &PlanDocument::selectionChanged, &PlanDocument::apiChanged})
        connect(&document, signal, this, &Inspector::refresh);
}

void Inspector::refresh()
{
    const Place place = m_document.currentPlace();
    if (std::exchange(m_shown, place) != place)
        m_form->verticalScrollBar()->setValue(0);
    const Function* function = m_document.selectedFunction();
    m_subject->setText(function ? withoutPackages(toQString(prototypeOf(*function))) : QString());
    m_subject->setVisible(function != nullptr);
    m_objection->hide();

    Form form(m_document);
    if (m_document.id())
        describePlace(form, place);
    m_form->display(form.fields());
}

void Inspector::focusSelection()
{
    m_form->focusField('/' + toQString(m_document.currentPlace().parameter));
}

void Inspector::focusName()
{
    m_form->focusField('/' + Form::tr("Name"));
}

} // namespace assay::ui
