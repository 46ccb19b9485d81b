#include "ui/plans/drawing/plan_drawing.h"

#include "engine/draw/dot_export.h"
#include "model/message/error.h"
#include "model/message/texts/graph.def"
#include "model/plan/outline.h"
#include "ui/plans/document/plan_document.h"
#include "ui/plans/drawing/canvas.h"
#include "ui/plans/drawing/find_bar.h"
#include "ui/plans/drawing/footer.h"
#include "ui/plans/drawing/gestures/context_menu.h"
#include "ui/plans/drawing/gestures/key_gestures.h"
#include "ui/plans/drawing/gestures/mouse_gestures.h"
#include "ui/plans/drawing/graph_arranger.h"
#include "ui/plans/drawing/picture_file.h"
#include "ui/plans/drawing/pictures/lanes_picture.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QStackedWidget>
#include <QTabBar>

namespace assay::ui {
namespace {

// Such a file is left for the window to open. Any other JSON may well be an input.
bool isNamedAsAPlan(const Path& file)
{
    const std::string name = '.' + file.filename().string();
    return name.ends_with(".plan.json") || name.ends_with(".hir.json");
}

} // namespace

PlanDrawing::PlanDrawing(QWidget* parent)
    : QWidget(parent),
      m_arranger(new GraphArranger(this)),
      m_tabs(new QTabBar),
      m_pages(new QStackedWidget)
{
    setAccessibleName(tr("Drawings of the plan"));
    setAcceptDrops(true);
    m_tabs->setAccessibleName(tr("Drawing"));
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    setLayout(makeColumn({widgetOf(makeToolBar()), m_pages}, 0, 0));
    addPage(DrawingKind::Graph, tr("Graph"), tr("Resource graph"));
    addPage(DrawingKind::Lifetimes, tr("Lifetimes"), tr("Lifetime lanes"));
    setFocusProxy(&shownCanvas());

    Canvas* graph = &canvas(DrawingKind::Graph);
    connect(m_arranger, &GraphArranger::arranged, graph, &Canvas::setPicture);
    connect(m_arranger, &GraphArranger::failed, graph, &Canvas::showFailure);
    connect(graph, &Canvas::retryRequested, this, &PlanDrawing::redraw);
    connect(m_tabs, &QTabBar::currentChanged, this, &PlanDrawing::turnPage);
}

// The canvases outlive this class's members, and signal as they lose the focus.
PlanDrawing::~PlanDrawing()
{
    for (Canvas* each : m_canvases)
        each->disconnect(this);
}

QLayout* PlanDrawing::makeToolBar()
{
    m_zoom = makeToolButton({}, tr("Actual size (0)"), [this] { zoomToActualSize(); });
    m_zoom->setToolButtonStyle(Qt::ToolButtonTextOnly);
    m_zoom->setFixedWidth(fontMetrics().horizontalAdvance("400%") + spacing::wide + spacing::tight);
    QLayout* row = makeRow(
        {m_tabs, nullptr, makeToolButton("zoom-out", tr("Zoom out (-)"), [this] { zoomOut(); }),
         m_zoom, makeToolButton("zoom-in", tr("Zoom in (+)"), [this] { zoomIn(); }),
         makeToolButton("fit", tr("Fit to the pane (F)"), [this] { zoomToFit(); }),
         makeToolButton("search", tr("Find (Ctrl+F)"), [this] { startFind(); }),
         makeToolButton("export", tr("Export the drawing"), [this] { askAndExport(); })},
        0, 0);
    row->setContentsMargins(0, 0, spacing::tight, 0);
    return row;
}

void PlanDrawing::addPage(DrawingKind kind, const QString& tab, const QString& name)
{
    auto* canvas = new Canvas(name);
    new MouseGestures(*canvas);
    new KeyGestures(*canvas);
    connect(new ContextMenu(*canvas), &ContextMenu::declarationRequested, this,
            &PlanDrawing::declarationRequested);
    connect(canvas, &Canvas::addCallRequested, this, &PlanDrawing::addCallRequested);
    connect(canvas, &Canvas::inspectRequested, this, &PlanDrawing::inspectRequested);
    connect(canvas, &Canvas::foldToggled, this, &PlanDrawing::toggleFold);
    connect(canvas, &Canvas::stateChanged, this, &PlanDrawing::showZoom);

    QVBoxLayout* column =
        makeColumn({new FindBar(*canvas), canvas, new Footer(*canvas, kind)}, 0, 0);
    column->setStretchFactor(canvas, 1);
    m_canvases.push_back(canvas);
    m_pages->addWidget(widgetOf(column));
    m_tabs->addTab(tab);
}

void PlanDrawing::setDocument(PlanDocument* document)
{
    if (m_document)
        m_document->disconnect(this);
    m_document = document;
    m_arranger->forget();
    for (Canvas* each : m_canvases)
        each->setDocument(document);
    if (!document)
        return;
    const auto startFolded = [this] { m_folds = optionalStepsOf(m_document->plan()); };
    connect(document, &PlanDocument::opened, this, startFolded);
    connect(document, &PlanDocument::planChanged, this, [this] {
        unfoldAroundSelection();
        redraw();
    });
    connect(document, &PlanDocument::selectionChanged, this, [this] {
        if (unfoldAroundSelection())
            redraw();
    });
    startFolded();
    redraw();
}

bool PlanDrawing::unfoldAroundSelection()
{
    const Place place = m_document->currentPlace();
    if (place.kind != PlaceKind::Step)
        return false;
    bool opened = false;
    for (const Step* around : pathTo(m_document->plan().body, place.id))
        opened = (around->id != place.id && m_folds.erase(around->id) > 0) || opened;
    return opened;
}

void PlanDrawing::toggleFold(const std::string& step)
{
    if (!m_document)
        return;
    m_document->select({{PlaceKind::Step, step}});
    if (m_folds.erase(step) == 0)
        m_folds.insert(step);
    redraw();
}

void PlanDrawing::foldOptionalSteps()
{
    if (!m_document)
        return;
    m_document->select({});
    m_folds = optionalStepsOf(m_document->plan());
    redraw();
}

void PlanDrawing::unfoldAll()
{
    m_folds.clear();
    redraw();
}

void PlanDrawing::setMenuActions(const QList<QAction*>& actions)
{
    for (ContextMenu* menu : findChildren<ContextMenu*>())
        menu->setSharedActions(actions);
}

// The drawing that is not shown waits until it is.
void PlanDrawing::redraw()
{
    if (!m_document)
        return;
    if (shownDrawing() == DrawingKind::Graph)
        m_arranger->arrange(m_document->plan(), m_folds, m_document->backends().graphLayout);
    else
        shownCanvas().setPicture(std::make_shared<LanesPicture>(m_document->plan(), m_folds));
}

void PlanDrawing::turnPage()
{
    m_arranger->forget();
    shownCanvas().setGesture({});
    m_pages->setCurrentIndex(m_tabs->currentIndex());
    setFocusProxy(&shownCanvas());
    redraw();
}

void PlanDrawing::showDrawing(DrawingKind kind)
{
    m_tabs->setCurrentIndex(static_cast<int>(kind));
}

DrawingKind PlanDrawing::shownDrawing() const
{
    return static_cast<DrawingKind>(m_tabs->currentIndex());
}

Canvas& PlanDrawing::canvas(DrawingKind kind) const
{
    return *m_canvases.at(static_cast<std::size_t>(kind));
}

bool PlanDrawing::isUpToDate() const
{
    return m_arranger->isIdle() && (!m_document || m_document->isReviewed());
}

void PlanDrawing::zoomIn()
{
    shownCanvas().zoomBy(Camera::zoomStep);
}

void PlanDrawing::zoomOut()
{
    shownCanvas().zoomBy(1 / Camera::zoomStep);
}

void PlanDrawing::zoomToFit()
{
    shownCanvas().moveCamera(&Camera::fit);
}

void PlanDrawing::zoomToActualSize()
{
    shownCanvas().zoomBy(1 / shownCanvas().camera().zoom());
}

void PlanDrawing::showZoom()
{
    m_zoom->setText(tr("%1%").arg(std::max(qRound(shownCanvas().camera().zoom() * 100), 1)));
}

void PlanDrawing::startFind()
{
    Q_EMIT shownCanvas().findRequested();
}

void PlanDrawing::exportTo(const QString& file) const
{
    const Path path = toPath(file);
    const std::string ending = QFileInfo(file).suffix().toLower().toStdString();
    const auto format = fromWord<PictureFormat>(ending);
    const Canvas& shown = shownCanvas();
    if (!format && ending != "dot" && ending != "gv")
        throw Error(ErrorKind::BadInput, text::exportUnknownFormat(path));
    if (!m_document || (format && !shown.picture()))
        throw Error(ErrorKind::CannotRun, text::exportNothingDrawn(path));
    if (format)
        writePicture(path, *format, *shown.picture(), shownDrawing(), shown.emphasis().marks);
    else
        writeFile(path, dotOf(m_document->review().plan, m_document->review().gates));
}

void PlanDrawing::askAndExport()
{
    if (!m_document)
        return;
    auto* dialog = new QFileDialog(this, tr("Export the drawing"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters({tr("SVG image (*.svg)"), tr("PNG image (*.png)"),
                            tr("PDF document (*.pdf)"), tr("Graphviz graph (*.dot)")});
    dialog->setDefaultSuffix("svg");
    dialog->selectFile(labelOf(m_document->plan().name).replace('/', '_'));
    connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section("*.", -1).chopped(1));
    });
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
        try {
            exportTo(file);
            Q_EMIT exported(file);
        } catch (const Error& error) {
            Q_EMIT exportFailed(translated(error.message()));
        }
    });
    dialog->open();
}

void PlanDrawing::dragEnterEvent(QDragEnterEvent* event)
{
    const std::vector<Path> files = localPathsIn(*event->mimeData());
    if (m_document && files.size() == 1 && !isNamedAsAPlan(files.front()))
        event->acceptProposedAction();
}

void PlanDrawing::dropEvent(QDropEvent* event)
{
    event->acceptProposedAction();
    Q_EMIT inputDropped(pathText(localPathsIn(*event->mimeData()).at(0)));
}

} // namespace assay::ui
