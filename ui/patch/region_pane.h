// The region's graph, with its tools and its legend.
#pragma once

#include "model/patch/patch_check.h"

#include <QWidget>

#include <memory>

class QStackedWidget;

namespace assay::ui {

class EmptyState;
class RegionCanvas;
class Session;

class RegionPane : public QWidget {
public:
    explicit RegionPane(Session& session);

    void present(const std::shared_ptr<const PatchCheck>& check);
    RegionCanvas& canvas() const { return *m_canvas; }

private:
    QLayout* makeTools();
    void explain(const QString& title, const QString& why);

    Session& m_session;
    RegionCanvas* m_canvas;
    EmptyState* m_absence;
    QStackedWidget* m_pages;
    int m_layouts = 0; // only the answer to the latest counts
};

} // namespace assay::ui
