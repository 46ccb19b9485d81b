#include "ui/plans/source/source_tabs.h"

#include "engine/edit/signature.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/source/code_editor.h"
#include "ui/plans/source/harness_page.h"
#include "ui/plans/source/json_page.h"
#include "ui/session/session.h"
#include "ui/session/source_text.h"
#include "ui/theme/wording.h"

#include <QTabBar>

namespace assay::ui {

SourceTabs::SourceTabs(Session& session, PlanDocument& document, QWidget* parent)
    : QTabWidget(parent),
      m_session(session),
      m_document(document),
      m_header(new CodeEditor(Syntax::C, tr("Header")))
{
    auto* json = new JsonPage(document, session.background());
    m_header->setObjectName("headerSource");
    setDocumentMode(true);
    setAccessibleName(tr("Source"));
    tabBar()->setAccessibleName(tr("Source files"));
    addTab(new HarnessPage(document), toQString(harnessFileName({})));
    addTab(json, QStringLiteral("plan.json"));
    setTabVisible(addTab(m_header, {}), false);
    connect(&document, &PlanDocument::planChanged, this,
            [this] { setTabText(0, toQString(harnessFileName(m_document.plan().target))); });
    connect(&session, &Session::projectChanged, json, &JsonPage::forgetDrafts);
    connect(&session, &Session::targetChanged, this,
            [this] { setTabVisible(indexOf(m_header), false); });
}

void SourceTabs::showDeclaration(const std::string& function)
{
    const Function* own = m_document.plan().function(function);
    const ApiFunction* known = m_document.api().function(own ? own->key() : function);
    if (!known) {
        if (own)
            showSignature({*own});
        return;
    }
    const Path file = known->declaredAt.file;
    const auto commentLines = static_cast<int>(std::ranges::count(known->documentation, '\n')) + 1;
    m_session.background().run(
        this,
        [file, library = m_document.plan().target, backends = m_session.backends()] {
            return toQString(decodeText(sourceBytes(file, library, backends)));
        },
        [this, file, line = known->declaredAt.line, commentLines](const QString& text) {
            showHeader(pathText(file.filename()), text, line, commentLines);
        },
        [this, declared = *known](const Error&) { showSignature(declared); });
}

void SourceTabs::showSignature(const ApiFunction& declared)
{
    QStringList lines{tr("Its source has not been read. This is what the plan declares.")};
    if (!declared.documentation.empty())
        lines = toQString(declared.documentation).split('\n');
    const auto count = static_cast<int>(lines.size());
    const QString text =
        "// " + lines.join("\n// ") + '\n' + toQString(prototypeOf(declared.function)) + ";\n";
    showHeader(pathText(Path(declared.function.header).filename()), text, count + 1, count);
}

void SourceTabs::showHeader(const QString& name, const QString& text, int line, int commentLines)
{
    const int tab = indexOf(m_header);
    setTabText(tab, name.isEmpty() ? tr("Declaration") : QString(name).replace('&', "&&"));
    setTabVisible(tab, true);
    setCurrentIndex(tab);
    m_header->setSyntax(syntaxOf(harnessFileName(m_document.plan().target)));
    m_header->setText(text);
    m_header->scrollToTop(std::max(1, line - commentLines - 2)); // the comment's own delimiters
    m_header->highlight({{line, line}});
}

} // namespace assay::ui
