// Keeps the graph's picture in step with a plan. Graphviz runs off the UI thread, one run at a
// time, and only when the boxes to lay out have changed.
#pragma once

#include "ui/plans/drawing/pictures/graph_picture.h"

#include <QFutureWatcher>
#include <QThreadPool>

namespace assay::ui {

class GraphArranger : public QObject {
    Q_OBJECT

public:
    explicit GraphArranger(QObject* parent);
    ~GraphArranger() override;

    // One of the signals follows, for the latest plan only, and at once if no layout is needed.
    void arrange(const Plan& plan, const Folds& folds, std::shared_ptr<const GraphLayout> layout);
    void forget() { m_waiting.reset(); }
    bool isIdle() const { return !m_waiting; }

Q_SIGNALS:
    void arranged(const std::shared_ptr<const assay::ui::Picture>& picture);
    void failed(const QString& why);

private:
    struct Answer {
        LayoutRequest request;
        std::vector<Point> corners;
        std::optional<Message> failure;
    };

    void proceed();
    void takeAnswer();

    std::shared_ptr<const GraphLayout> m_layout;
    std::optional<MeasuredGraph> m_waiting;
    Answer m_last;
    QThreadPool m_thread; // its own, so that a layout and a review never wait for each other
    QFutureWatcher<Answer> m_run;
    bool m_running = false;
    std::stop_source m_stop;
};

} // namespace assay::ui
