// The two drawings of the open plan, as one pane: the graph and the lifetime lanes, with zoom,
// find and export. It edits through the document, and signals what needs another pane.
#pragma once

#include "engine/draw/outline.h"
#include "ui/plans/drawing/pictures/legend.h"

#include <QPointer>
#include <QWidget>

class QStackedWidget;
class QTabBar;
class QToolButton;

namespace assay::ui {

class Canvas;
class GraphArranger;
class PlanDocument;

class PlanDrawing : public QWidget {
    Q_OBJECT

public:
    explicit PlanDrawing(QWidget* parent = nullptr);
    ~PlanDrawing() override;

    // May be null. The graph is laid out by the document's backends.
    void setDocument(PlanDocument* document);

    // Added to every context menu, after the fixes and the drawing's own entries.
    void setMenuActions(const QList<QAction*>& actions);

    void showDrawing(DrawingKind kind);
    DrawingKind shownDrawing() const;

    // canvas.h says where a Place is on screen, and which violations are drawn on it.
    Canvas& canvas(DrawingKind kind) const;
    Canvas& shownCanvas() const { return canvas(shownDrawing()); }

    // False while the picture or the violations on screen are those of an earlier plan.
    bool isUpToDate() const;

    void zoomIn();
    void zoomOut();
    void zoomToFit();
    void zoomToActualSize();
    void startFind();

    // Folds are no part of the plan. One opens when a step inside it is selected.
    void toggleFold(const std::string& step);
    void foldOptionalSteps();
    void unfoldAll();

    // The shown drawing as .svg, .png or .pdf, or the graph as .dot or .gv. Throws Error.
    void exportTo(const QString& file) const;
    void askAndExport();

Q_SIGNALS:
    void addCallRequested(const assay::Position& at);
    void declarationRequested(const QString& function);
    void inspectRequested(const assay::Place& place); // a double click, or Enter
    void inputDropped(const QString& file);
    void exported(const QString& file);
    void exportFailed(const QString& why);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QLayout* makeToolBar();
    void addPage(DrawingKind kind, const QString& tab, const QString& name);
    bool unfoldAroundSelection();
    void redraw();
    void turnPage();
    void showZoom();

    QPointer<PlanDocument> m_document;
    Folds m_folds;
    GraphArranger* m_arranger;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    QToolButton* m_zoom = nullptr;
    std::vector<Canvas*> m_canvases; // by DrawingKind
};

} // namespace assay::ui
